# A fleet on Kafka: proxies, workers and two trackers, none with a disk. Set kafka in flipgap.yaml, add the key
# kafka-password to the Secret flipgap, and run `flipgap topics` once.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: flipgap
    includeTemplates: true
resources:
  - ../base
  - deployments.yaml
  - services.yaml
configMapGenerator:
  - name: flipgap
    behavior: replace
    files: [flipgap.yaml]
patches:
  - target: {kind: Deployment}
    path: pod.yaml
  - patch: |
      $patch: delete
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: flipgap}
  - target: {kind: Service, name: flipgap}
    patch: |
      - {op: add, path: /spec/selector/app.kubernetes.io~1component, value: proxy}
      - {op: remove, path: /spec/publishNotReadyAddresses}
      - {op: replace, path: /spec/ports, value: [{name: proxy, port: 8787}, {name: mirror, port: 8788}]}
images:
  - name: flipgap
    newTag: 0.2.0
