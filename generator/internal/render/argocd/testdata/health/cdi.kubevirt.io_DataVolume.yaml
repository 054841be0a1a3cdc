# What CDI's controller writes. Running reflects the importer's container, and Bound also says why there is no claim.
new:
  want: Progressing
waits for its VM:
  want: Healthy
  status:
    phase: WaitForFirstConsumer
    progress: N/A
    conditions:
      - &pending {type: Bound, status: "False", reason: Pending, message: the claim is pending, lastTransitionTime: EARLIER}
      - &notReady {type: Ready, status: "False", lastTransitionTime: EARLIER}
      - &idle {type: Running, status: "False", lastTransitionTime: EARLIER}
waits for its VM on CSI storage:
  want: Healthy
  status: {phase: PendingPopulation, progress: N/A, conditions: [*pending, *notReady, *idle]}
waits for an upload:
  want: Healthy
  status:
    phase: UploadReady
    conditions:
      - &bound {type: Bound, status: "True", reason: Bound, message: the claim is bound, lastTransitionTime: EARLIER}
      - &transferring {type: Ready, status: "False", reason: TransferRunning, lastTransitionTime: EARLIER}
      - &running {type: Running, status: "True", reason: Pod is running, lastTransitionTime: NOW}
waits for the next stage:
  want: Healthy
  status:
    phase: Paused
    conditions: [*bound, *notReady, &completed {type: Running, status: "False", reason: Completed, lastTransitionTime: NOW}]
importer starting:
  want: Progressing
  status:
    phase: ImportScheduled
    conditions: [*pending, *notReady, {type: Running, status: "False", reason: ContainerCreating, lastTransitionTime: EARLIER}]
importer needs scratch space:
  want: Progressing
  status:
    phase: ImportInProgress
    restartCount: 1
    conditions: [*bound, *notReady, {type: Running, status: "False", reason: Scratch space required, lastTransitionTime: NOW}]
importing:
  want: Progressing
  status: {phase: ImportInProgress, progress: 41.07%, conditions: [*bound, *transferring, *running]}
importing after some crashes:
  want: Progressing
  status: {phase: ImportInProgress, restartCount: 4, conditions: [*bound, *transferring, *running]}
just imported after some crashes:
  want: Progressing
  status: {phase: ImportInProgress, restartCount: 4, conditions: [*bound, *notReady, *completed]}
filled:
  want: Healthy
  status:
    phase: Succeeded
    progress: 100.0%
    conditions: [*bound, &ready {type: Ready, status: "True", lastTransitionTime: NOW}, *completed]
filled after some crashes:
  want: Healthy
  status: {phase: Succeeded, restartCount: 4, conditions: [*bound, *ready, *idle]}
URL not found:
  want: Degraded
  says: "404"
  status:
    phase: ImportInProgress
    restartCount: 1
    conditions:
      - *pending
      - *notReady
      - {type: Running, status: "False", reason: Error, message: the server answered 404, lastTransitionTime: NOW}
between two crashes:
  want: Degraded
  says: 5 times
  status:
    phase: ImportInProgress
    restartCount: 5
    conditions: [*bound, *notReady, {type: Running, status: "False", reason: Pod is running, lastTransitionTime: NOW}]
registry image not found:
  want: Degraded
  says: no such image
  status:
    phase: ImportScheduled
    conditions:
      - *bound
      - *notReady
      - {type: Running, status: "False", reason: ImagePullFailed, message: no such image, lastTransitionTime: NOW}
importer out of memory:
  want: Degraded
  says: OOMKilled
  status:
    phase: ImportInProgress
    conditions: [*bound, *notReady, {type: Running, status: "False", reason: OOMKilled, lastTransitionTime: NOW}]
both pods of a clone crash:
  want: Degraded
  says: no space
  status:
    phase: CloneInProgress
    restartCount: 3
    conditions:
      - *bound
      - *notReady
      - {type: Running, status: "False", reason: Error and Error, message: no space and broken pipe, lastTransitionTime: NOW}
Secret a moment late:
  want: Progressing
  says: login
  status:
    phase: ImportScheduled
    conditions:
      - *bound
      - *notReady
      - {type: Running, status: "False", reason: CreateContainerConfigError, message: no Secret login, lastTransitionTime: NOW}
node on its way, after a long wait for the VM:
  want: Progressing
  status:
    phase: ImportScheduled
    conditions: [*bound, {type: Running, status: "False", reason: Unschedulable, lastTransitionTime: EARLIER, lastHeartbeatTime: NOW}]
no node for the importer:
  want: Degraded
  says: Unschedulable
  status:
    phase: ImportScheduled
    conditions: [*bound, *notReady, {type: Running, status: "False", reason: Unschedulable, lastTransitionTime: EARLIER}]
claim over quota:
  want: Degraded
  says: exceeded quota
  status:
    phase: Pending
    conditions:
      - {type: Bound, status: "False", reason: ErrExceededQuota, message: exceeded quota, lastTransitionTime: NOW}
      - {type: Ready, status: "False", reason: ErrExceededQuota, message: exceeded quota, lastTransitionTime: NOW}
      - *idle
claim over quota, in an older release:
  want: Degraded
  says: exceeded quota
  status:
    phase: Pending
    conditions: [{type: Bound, status: Unknown, reason: ErrExceededQuota, message: exceeded quota, lastTransitionTime: NOW}, *idle]
storage class a moment late:
  want: Progressing
  says: no storage class
  status:
    conditions: [{type: Bound, status: "False", reason: ErrClaimNotValid, message: no storage class, lastTransitionTime: NOW}, *idle]
invalid claim:
  want: Degraded
  says: no access mode
  status:
    conditions:
      - {type: Bound, status: "False", reason: ErrClaimNotValid, message: no access mode, lastTransitionTime: EARLIER}
      - {type: Ready, status: "False", reason: ErrClaimNotValid, message: no access mode, lastTransitionTime: EARLIER}
      - *idle
source a moment late:
  want: Progressing
  says: no claim base
  status:
    conditions: [{type: Bound, status: "False", reason: CloneWithoutSource, message: no claim base, lastTransitionTime: NOW}, *idle]
source never came:
  want: Degraded
  says: no claim base
  status:
    conditions: [{type: Bound, status: "False", reason: CloneWithoutSource, message: no claim base, lastTransitionTime: EARLIER}, *idle]
clone refused:
  want: Degraded
  says: smaller
  status:
    conditions:
      - {type: Bound, status: "False", reason: CloneValidationFailed, message: smaller than its source, lastTransitionTime: NOW}
      - *idle
volume lost:
  want: Degraded
  says: Claim Lost
  status:
    phase: Failed
    conditions: [{type: Bound, status: "False", reason: ClaimLost, message: Claim Lost, lastTransitionTime: NOW}, *notReady, *idle]
failed:
  want: Degraded
  status: {phase: Failed, conditions: [*bound, *notReady, *idle]}
