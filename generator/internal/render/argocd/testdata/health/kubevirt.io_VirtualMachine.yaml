# What virt-controller writes, as of KubeVirt 1.9. It copies the instance's conditions to the VM, and may leave them there afterwards.
new:
  want: Progressing
  spec: &rerun {runStrategy: RerunOnFailure}
about to start:
  want: Progressing
  spec: *rerun
  status:
    printableStatus: Stopped
    conditions:
      - &justStopped {type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist, lastTransitionTime: NOW}
disk being filled:
  want: Progressing
  spec: *rerun
  status:
    printableStatus: Provisioning
    conditions:
      - &stopped {type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist, lastTransitionTime: EARLIER}
disk being bound:
  want: Progressing
  spec: *rerun
  status:
    printableStatus: WaitingForVolumeBinding
    created: true
    runStrategy: RerunOnFailure
    conditions:
      - &noPod {type: Ready, status: "False", reason: PodNotExists, message: no launcher pod yet, lastTransitionTime: EARLIER}
      - {type: Provisioning, status: "True", lastTransitionTime: EARLIER}
disk a moment late:
  want: Progressing
  says: app-root
  spec: *rerun
  status:
    printableStatus: ErrorPvcNotFound
    created: true
    runStrategy: RerunOnFailure
    conditions:
      - {type: Ready, status: "False", reason: PodNotExists, message: no launcher pod yet, lastTransitionTime: NOW}
      - {type: Synchronized, status: "False", reason: FailedPvcNotFound, message: no claim app-root, lastTransitionTime: NOW}
disk never came:
  want: Degraded
  says: app-root
  spec: *rerun
  status:
    printableStatus: ErrorPvcNotFound
    created: true
    runStrategy: RerunOnFailure
    conditions:
      - *noPod
      - &noClaim {type: Synchronized, status: "False", reason: FailedPvcNotFound, message: no claim app-root, lastTransitionTime: EARLIER}
# The pod waits to mount it, which only its events say.
Secret late:
  want: Progressing
  spec: *rerun
  status:
    printableStatus: Starting
    created: true
    runStrategy: RerunOnFailure
    conditions:
      - &notRunning {type: Ready, status: "False", reason: GuestNotRunning, message: the guest is not running, lastTransitionTime: EARLIER}
network a moment late:
  want: Progressing
  says: vlan10
  spec: *rerun
  status:
    printableStatus: Starting
    created: true
    conditions:
      - *noPod
      - {type: Synchronized, status: "False", reason: FailedCreate, message: no attachment vlan10, lastTransitionTime: NOW}
pod over quota:
  want: Degraded
  says: exceeded quota
  spec: *rerun
  status:
    printableStatus: Starting
    created: true
    conditions:
      - *noPod
      - {type: Synchronized, status: "False", reason: FailedCreate, message: "pod is forbidden: exceeded quota", lastTransitionTime: EARLIER}
node on its way:
  want: Progressing
  says: Insufficient memory
  spec: *rerun
  status:
    printableStatus: ErrorUnschedulable
    created: true
    conditions:
      - *notRunning
      - {type: PodScheduled, status: "False", reason: Unschedulable, message: 3 Insufficient memory, lastTransitionTime: NOW}
no node fits:
  want: Degraded
  says: Insufficient memory
  spec: *rerun
  status:
    printableStatus: ErrorUnschedulable
    created: true
    conditions:
      - *notRunning
      - {type: PodScheduled, status: "False", reason: Unschedulable, message: 3 Insufficient memory, lastTransitionTime: EARLIER}
image not found:
  want: Degraded
  says: ImagePullBackOff
  spec: *rerun
  status:
    printableStatus: ImagePullBackOff
    created: true
    conditions:
      - *notRunning
      - {type: Synchronized, status: "False", reason: ImagePullBackOff, message: cannot pull the image, lastTransitionTime: NOW}
importer failed:
  want: Degraded
  spec: *rerun
  status: {printableStatus: DataVolumeError, conditions: [*justStopped]}
crashes at start:
  want: Degraded
  spec: *rerun
  status:
    printableStatus: CrashLoopBackOff
    runStrategy: RerunOnFailure
    startFailure: {consecutiveFailCount: 2, lastFailedVMIUID: 3f0c, retryAfterTimestamp: NOW}
    stateChangeRequests: [{action: Start}]
    conditions: [*justStopped]
unknown instance type:
  want: Degraded
  says: '"u1.larg" not found'
  spec: {runStrategy: RerunOnFailure, instancetype: {name: u1.larg}}
  status:
    printableStatus: Stopped
    conditions:
      - *justStopped
      - type: Failure
        status: "True"
        reason: FailedFindInstancetype
        message: virtualmachineclusterinstancetypes.instancetype.kubevirt.io "u1.larg" not found
        lastProbeTime: null
        lastTransitionTime: NOW
clone not allowed:
  want: Degraded
  says: may not clone
  spec: *rerun
  status:
    printableStatus: Stopped
    conditions:
      - *justStopped
      - {type: Failure, status: "True", reason: FailedCreate, message: the service account may not clone that disk, lastTransitionTime: NOW}
running:
  want: Healthy
  spec: *rerun
  status:
    printableStatus: Running
    created: true
    ready: true
    runStrategy: RerunOnFailure
    conditions:
      - &ready {type: Ready, status: "True", lastTransitionTime: NOW}
      - {type: DataVolumesReady, status: "True", reason: AllDVsReady}
      - {type: LiveMigratable, status: "False", reason: DisksNotLiveMigratable, message: a claim is not shared}
      - {type: AgentConnected, status: "True"}
probe not passed:
  want: Progressing
  spec: *rerun
  status:
    printableStatus: Running
    created: true
    conditions: [{type: Ready, status: "False", reason: ContainersNotReady, lastTransitionTime: EARLIER}]
migrating:
  want: Healthy
  spec: *rerun
  status: {printableStatus: Migrating, created: true, ready: true, conditions: [*ready]}
edited while running:
  want: Healthy
  says: restart
  spec: *rerun
  status:
    printableStatus: Running
    created: true
    ready: true
    conditions: [*ready, {type: RestartRequired, status: "True", message: the template changed}]
hot-plug failed:
  want: Degraded
  says: more sockets
  spec: *rerun
  status:
    printableStatus: Running
    created: true
    ready: true
    conditions: [*ready, {type: Failure, status: "True", reason: HotPlugCPUError, message: cannot add more sockets}]
disk move broken off:
  want: Degraded
  spec: *rerun
  status: {printableStatus: Stopped, runStrategy: RerunOnFailure, conditions: [*stopped, {type: ManualRecoveryRequired, status: "True"}]}
paused:
  want: Healthy
  spec: *rerun
  status:
    printableStatus: Paused
    created: true
    conditions:
      - &gated {type: Ready, status: "False", reason: ReadinessGatesNotReady, lastTransitionTime: EARLIER}
      - &paused {type: Paused, status: "True", reason: PausedByUser}
paused by a disk error:
  want: Degraded
  says: I/O error
  spec: *rerun
  status:
    printableStatus: Paused
    created: true
    conditions: [*gated, {type: Paused, status: "True", reason: PausedIOError, message: paused after an I/O error}]
stopping:
  want: Progressing
  spec: &halted {runStrategy: Halted}
  status:
    printableStatus: Stopping
    created: true
    conditions: [{type: Ready, status: "False", reason: PodTerminating, lastTransitionTime: NOW}]
shut down by its guest:
  want: Healthy
  spec: *rerun
  status: {printableStatus: Stopped, runStrategy: RerunOnFailure, conditions: [*justStopped]}
shut down, with no strategy in its status:
  want: Healthy
  spec: *rerun
  status: {printableStatus: Stopped, conditions: [*stopped]}
about to restart after a crash:
  want: Progressing
  spec: *rerun
  status: {printableStatus: Stopped, runStrategy: RerunOnFailure, stateChangeRequests: [{action: Start}], conditions: [*justStopped]}
between two runs:
  want: Progressing
  spec: {runStrategy: Always}
  status: {printableStatus: Stopped, runStrategy: Always, conditions: [*stopped, *paused]}
ran once:
  want: Healthy
  spec: {runStrategy: Once}
  status:
    printableStatus: Stopped
    created: true
    runStrategy: Once
    conditions: [{type: Ready, status: "False", reason: PodTerminating, lastTransitionTime: NOW}]
halted and new:
  want: Healthy
  spec: *halted
halted:
  want: Healthy
  spec: *halted
  status: {printableStatus: Stopped, conditions: [*justStopped]}
halted after it could not start:
  want: Healthy
  spec: *halted
  status: {printableStatus: Stopped, runStrategy: Halted, conditions: [*stopped, *noClaim]}
halted while its disk is filled:
  want: Healthy
  spec: {running: false}
  status: {printableStatus: Provisioning, conditions: [*stopped]}
manual:
  want: Healthy
  spec: {runStrategy: Manual}
  status: {printableStatus: Stopped, conditions: [*justStopped]}
manual and asked to start:
  want: Progressing
  spec: {runStrategy: Manual}
  status: {printableStatus: WaitingForVolumeBinding, stateChangeRequests: [{action: Start}], conditions: [*stopped]}
awaits a migration from another cluster:
  want: Healthy
  spec: {runStrategy: WaitAsReceiver}
  status: {printableStatus: WaitingForReceiver, created: true, conditions: [*noPod]}
