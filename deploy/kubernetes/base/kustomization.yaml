# flipgap as a workload of its own, for mirrored traffic. ../in-pod puts it beside an application.
# It needs a Secret named flipgap with the keys api-key and admin-token, and the Prometheus Operator.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: flipgap
resources:
  - stateful-set.yaml
  - service.yaml
  - network-policy.yaml
  - service-monitor.yaml
  - prometheus-rule.yaml
configMapGenerator:
  - name: flipgap
    files: [flipgap.yaml]
images:
  - name: flipgap
    newTag: 0.2.0
