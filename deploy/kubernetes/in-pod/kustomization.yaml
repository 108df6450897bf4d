# flipgap in the application's own pod, as its proxy. Needs Kubernetes 1.29 or later.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
patches:
  - path: pod.yaml
  - target: {kind: NetworkPolicy, name: flipgap}
    patch: |
      - {op: add, path: /spec/ingress/-, value: {ports: [{port: 8000}]}}
images:
  - name: flipgap
    newTag: 0.2.0
