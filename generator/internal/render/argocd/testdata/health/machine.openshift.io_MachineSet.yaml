# What the Machine API writes: counts, with a zero left out.
new:
  want: Progressing
  spec: {replicas: 2}
empty:
  want: Healthy
  spec: {replicas: 0}
  status: {replicas: 0, observedGeneration: 1}
# The same whether the machines boot or the cloud refused them.
no node yet:
  want: Progressing
  says: 0 of 2
  spec: {replicas: 2}
  status: &booting {replicas: 2, fullyLabeledReplicas: 2, observedGeneration: 1}
one node short:
  want: Progressing
  says: 1 of 2
  spec: {replicas: 2}
  status: {<<: *booting, readyReplicas: 1, availableReplicas: 1}
ready:
  want: Healthy
  spec: {replicas: 2}
  status: &ready {<<: *booting, readyReplicas: 2, availableReplicas: 2}
just grown:
  want: Progressing
  metadata: {generation: 2}
  spec: {replicas: 3}
  status: *ready
shrinking:
  want: Healthy
  spec: {replicas: 1}
  status: *ready
Windows:
  want: Healthy
  spec: &windows {replicas: 2, template: {metadata: {labels: {machine.openshift.io/os-id: Windows}}}}
  status: *booting
spot:
  want: Healthy
  metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}
  spec: {replicas: 2}
  status: *booting
# The API has these fields, though the controller's own status code never sets them.
invalid:
  want: Degraded
  says: selector
  spec: *windows
  status: {replicas: 0, errorReason: InvalidConfiguration, errorMessage: the selector matches no machine}
