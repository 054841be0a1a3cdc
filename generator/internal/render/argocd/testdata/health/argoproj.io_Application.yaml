# What Argo CD's controller writes. The field operation is there from the request for a sync until its last retry has ended.
new:
  want: Progressing
nothing created yet:
  want: Progressing
  status: {sync: &behind {status: OutOfSync, revision: b2}, health: &healthy {status: Healthy}}
waits for its objects:
  want: Progressing
  status:
    sync: &synced {status: Synced, revision: b2}
    health: {status: Progressing}
    operationState: &passed {phase: Succeeded, message: all applied, syncResult: {revision: b2}}
done:
  want: Healthy
  status: {sync: *synced, health: *healthy, operationState: *passed}
done, with a warning:
  want: Healthy
  status:
    sync: *synced
    health: *healthy
    conditions: [{type: SharedResourceWarning, message: a claim is in two Applications, lastTransitionTime: EARLIER}]
an object is degraded:
  want: Degraded
  status: {sync: *synced, health: {status: Degraded}, operationState: *passed}
retries until its rights come:
  want: Progressing
  says: forbidden
  operation: {sync: {revision: b2}, retry: {limit: 20}}
  status:
    sync: *behind
    health: &missing {status: Missing}
    operationState: {phase: Running, retryCount: 2, message: secrets is forbidden, syncResult: {revision: b2}}
gave up:
  want: Degraded
  says: forbidden
  status:
    sync: *behind
    health: *missing
    operationState: &failed {phase: Failed, retryCount: 20, message: secrets is forbidden, syncResult: {revision: b2}}
    conditions: [{type: SyncError, message: "the last sync failed: secrets is forbidden", lastTransitionTime: NOW}]
a sync by hand failed:
  want: Degraded
  says: forbidden
  status: {sync: *behind, health: *missing, operationState: *failed}
a new commit after a failure:
  want: Progressing
  status: {sync: {status: OutOfSync, revision: c3}, health: *missing, operationState: *failed}
put right by hand after a failure:
  want: Healthy
  status: {sync: *synced, health: *healthy, operationState: *failed}
repository out of reach for a moment:
  want: Progressing
  says: timed out
  status:
    sync: &unknown {status: Unknown}
    health: *healthy
    conditions: [{type: ComparisonError, message: the fetch timed out, lastTransitionTime: NOW}]
cannot render:
  want: Degraded
  says: broken.yaml
  status:
    sync: *unknown
    health: *healthy
    conditions: [{type: ComparisonError, message: broken.yaml is not YAML, lastTransitionTime: EARLIER}]
no such project:
  want: Degraded
  says: project
  status:
    sync: *unknown
    health: {status: Unknown}
    conditions: [{type: InvalidSpecError, message: there is no project vms, lastTransitionTime: EARLIER}]
