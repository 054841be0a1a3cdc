# What the HyperConverged operator writes. Each condition is the worst of those of its parts.
new:
  want: Progressing
first seen:
  want: Progressing
  status:
    conditions:
      - {type: ReconcileComplete, status: Unknown, reason: Init, message: starting, lastTransitionTime: NOW}
      - &unavailable {type: Available, status: "False", reason: Init, message: starting, lastTransitionTime: NOW}
      - &progressing {type: Progressing, status: "True", reason: Init, message: starting, lastTransitionTime: NOW}
      - &sound {type: Degraded, status: "False", reason: Init, message: starting, lastTransitionTime: NOW}
      - {type: Upgradeable, status: Unknown, reason: Init, message: starting, lastTransitionTime: NOW}
# The SSP operator calls itself degraded from its first pass until it has finished.
installing:
  want: Progressing
  says: SSP
  status:
    conditions:
      - &reconciled {type: ReconcileComplete, status: "True", reason: ReconcileCompleted, message: done, lastTransitionTime: NOW}
      - {type: Available, status: "False", reason: SSPNotAvailable, message: SSP is not there yet, lastTransitionTime: NOW}
      - {type: Progressing, status: "True", reason: SSPProgressing, message: SSP is at work, lastTransitionTime: NOW}
      - {type: Degraded, status: "True", reason: SSPDegraded, message: SSP is at work, lastTransitionTime: NOW}
install stuck:
  want: Degraded
  says: SSP
  status:
    conditions:
      - *reconciled
      - *unavailable
      - *progressing
      - {type: Degraded, status: "True", reason: SSPDegraded, message: SSP lacks pods, lastTransitionTime: EARLIER}
available:
  want: Healthy
  status: &available
    conditions:
      - *reconciled
      - &up {type: Available, status: "True", reason: ReconcileCompleted, message: done, lastTransitionTime: NOW}
      - &still {type: Progressing, status: "False", reason: ReconcileCompleted, message: done, lastTransitionTime: NOW}
      - *sound
      - {type: Upgradeable, status: "True", reason: ReconcileCompleted, message: done, lastTransitionTime: NOW}
just edited:
  want: Progressing
  metadata: {generation: 3}
  status: {<<: *available, observedGeneration: 2}
edit seen:
  want: Healthy
  metadata: {generation: 3}
  status: {<<: *available, observedGeneration: 3}
upgrading:
  want: Progressing
  says: upgrading
  status:
    conditions:
      - *reconciled
      - *up
      - {type: Progressing, status: "True", reason: HCOUpgrading, message: upgrading, lastTransitionTime: EARLIER}
      - *sound
a part broke:
  want: Degraded
  says: CDI
  status:
    conditions:
      - *reconciled
      - *unavailable
      - *still
      - {type: Degraded, status: "True", reason: CDIDegraded, message: CDI lacks pods, lastTransitionTime: NOW}
a part refused an edit:
  want: Degraded
  says: denied
  status:
    conditions:
      - {type: ReconcileComplete, status: "False", reason: ReconcileFailed, message: a webhook denied it, lastTransitionTime: NOW}
      - *up
      - *still
      - *sound
