# virtwave's health checks, written by `make golden`. This is a patch, not a whole object:
#   kubectl patch argocd openshift-gitops -n openshift-gitops --type merge --patch-file argocd-cr.yaml
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: openshift-gitops
  namespace: openshift-gitops
spec:
  extraConfig:
    resource.customizations.health.argoproj.io_Application: |
      -- Healthy only once synced too: a child that cannot render, or has yet to create anything, reports Healthy.
      local status = obj.status or {}
      local sync = (status.sync or {}).status or "Unknown"
      local health = (status.health or {}).status or "Unknown"
      local message = sync .. ", " .. health
      if sync == "Synced" and (health == "Healthy" or health == "Degraded") then
        return { status = health, message = message }
      end
      local last = status.operationState or {}
      if obj.operation then
        return { status = "Progressing", message = last.message or message }
      end
      -- A repository that is out of reach for a moment must not fail the parent's sync.
      local hasClock, os = pcall(require, "os")
      local overdue = hasClock and os.date("%Y-%m-%dT%H:%M:%SZ", os.time(os.date("!*t")) - 600)
      local failing = { ComparisonError = true, InvalidSpecError = true, SyncError = true, UnknownError = true }
      for _, condition in ipairs(status.conditions or {}) do
        if failing[condition.type] then
          local recent = condition.type ~= "SyncError" and overdue and (condition.lastTransitionTime or "") > overdue
          return { status = recent and "Progressing" or "Degraded", message = condition.message or condition.type }
        end
      end
      local triedThisCommit = (last.syncResult or {}).revision == (status.sync or {}).revision
      if sync ~= "Synced" and triedThisCommit and (last.phase == "Failed" or last.phase == "Error") then
        return { status = "Degraded", message = last.message or message }
      end
      return { status = "Progressing", message = message }
    resource.customizations.health.cdi.kubevirt.io_DataVolume: |
      -- CDI retries for ever and seldom sets the phase Failed, so failures are read from the conditions.
      local status = obj.status or {}
      local phase = status.phase or "No phase yet"
      if phase == "Succeeded" then
        return { status = "Healthy", message = phase }
      end
      local failed = {
        ClaimLost = true, CloneValidationFailed = true, CrashLoopBackOff = true, ErrExceededQuota = true,
        Error = true, ImagePullFailed = true, OOMKilled = true,
      }
      -- A source, storage class, Secret or node that is missing gets ten minutes to come.
      local lacking = {
        CloneWithoutSource = true, CreateContainerConfigError = true, ErrClaimNotValid = true, ErrStartingPod = true,
        Unschedulable = true,
      }
      local hasClock, os = pcall(require, "os")
      local overdue = hasClock and os.date("%Y-%m-%dT%H:%M:%SZ", os.time(os.date("!*t")) - 600)
      local awaited
      for _, condition in ipairs(status.conditions or {}) do
        if condition.type ~= "Ready" and condition.status ~= "True" then
          local reason = condition.reason or phase
          -- The heartbeat is when the reason last changed.
          local recent = overdue and (condition.lastHeartbeatTime or condition.lastTransitionTime or "") > overdue
          -- Between two crashes, the reason is whatever CDI last saw.
          local crashing = condition.type == "Running" and (status.restartCount or 0) >= 3 and reason ~= "Completed"
          if failed[reason] or (lacking[reason] and not recent) then
            return { status = "Degraded", message = condition.message or reason }
          elseif crashing then
            return { status = "Degraded", message = condition.message or ("Restarted " .. status.restartCount .. " times") }
          elseif lacking[reason] then
            awaited = condition.message or reason
          end
        end
      end
      if phase == "Failed" then
        return { status = "Degraded", message = phase }
      end
      -- A disk that waits for its VM, an upload or the next stage of an import is as far as a sync can take it.
      local settled = { Paused = true, PendingPopulation = true, UploadReady = true, WaitForFirstConsumer = true }
      if settled[phase] and not awaited then
        return { status = "Healthy", message = phase }
      end
      return { status = "Progressing", message = awaited or phase }
    resource.customizations.health.hco.kubevirt.io_HyperConverged: |
      -- VMs can be created once it is available and has finished rolling out.
      local status = obj.status or {}
      local holding, failure = {}, nil
      for _, condition in ipairs(status.conditions or {}) do
        if condition.status == "True" then
          holding[condition.type] = condition
        elseif condition.type == "ReconcileComplete" and condition.status == "False" then
          failure = condition
        end
      end
      failure = failure or holding.Degraded
      if failure then
        -- Its parts call themselves degraded while they are installed or upgraded, so a rollout gets half an hour.
        local hasClock, os = pcall(require, "os")
        local overdue = hasClock and os.date("%Y-%m-%dT%H:%M:%SZ", os.time(os.date("!*t")) - 1800)
        local rollingOut = holding.Progressing and overdue and (failure.lastTransitionTime or "") > overdue
        return { status = rollingOut and "Progressing" or "Degraded", message = failure.message or failure.type }
      end
      if holding.Progressing then
        return { status = "Progressing", message = holding.Progressing.message or "Rolling out" }
      end
      if status.observedGeneration and status.observedGeneration < (obj.metadata.generation or 0) then
        return { status = "Progressing", message = "The operator has yet to see the last edit" }
      end
      if holding.Available then
        return { status = "Healthy", message = holding.Available.message or "Available" }
      end
      return { status = "Progressing", message = "Not available yet" }
    resource.customizations.health.kubevirt.io_VirtualMachine: |
      -- A VM that someone stopped or paused is as they want it, and must not hold up a sync.
      local spec, status = obj.spec or {}, obj.status or {}
      local state = status.printableStatus or "No status yet"
      local holding, lacking = {}, {}
      for _, condition in ipairs(status.conditions or {}) do
        if condition.status == "True" then
          holding[condition.type] = condition
        elseif condition.status == "False" then
          lacking[condition.type] = condition
        end
      end
      local hasClock, os = pcall(require, "os")
      local overdue = hasClock and os.date("%Y-%m-%dT%H:%M:%SZ", os.time(os.date("!*t")) - 600)
      local function recent(condition)
        return overdue and condition and (condition.lastTransitionTime or "") > overdue
      end

      -- A VM that KubeVirt cannot start says Stopped, like one that was shut down. Only a condition tells them apart.
      local failure = holding.Failure or holding.ManualRecoveryRequired
      if state == "Paused" and holding.Paused and holding.Paused.reason == "PausedIOError" then
        failure = failure or holding.Paused
      end
      if failure then
        return { status = "Degraded", message = failure.message or failure.reason or failure.type }
      end
      local failed = { CrashLoopBackOff = true, DataVolumeError = true, ErrImagePull = true, ImagePullBackOff = true }
      if failed[state] then
        return { status = "Degraded", message = state }
      end
      if holding.Ready or (holding.Paused and status.created) or state == "Paused" then
        return { status = "Healthy", message = holding.RestartRequired and (state .. "; an edit waits for a restart") or state }
      end

      -- A disk, network or node that is missing gets ten minutes to come. These conditions can outlast the instance.
      local obstacle = status.created and state ~= "Stopped" and (lacking.Synchronized or lacking.PodScheduled)
      local blocked = { ErrorDataVolumeNotFound = true, ErrorPvcNotFound = true, ErrorUnschedulable = true }
      if obstacle or blocked[state] then
        local detail = obstacle and obstacle.message and (": " .. obstacle.message) or ""
        return { status = recent(obstacle or lacking.Ready) and "Progressing" or "Degraded", message = state .. detail }
      end

      local strategy = spec.runStrategy or (spec.running == true and "Always") or (spec.running == false and "Halted")
      local asked = status.stateChangeRequests and status.stateChangeRequests[1]
      local startedByHand = strategy == "Halted" or strategy == "Manual"
      -- KubeVirt copies the strategy into the status at the first start.
      local aboutToStart = strategy == "Always" or (not status.created and not status.runStrategy and recent(lacking.Ready))
      local atRest = (startedByHand and not status.created) or (state == "Stopped" and not aboutToStart)
      if strategy == "WaitAsReceiver" or (atRest and not asked) then
        return { status = "Healthy", message = status.printableStatus or "Stopped" }
      end
      return { status = "Progressing", message = state }
    resource.customizations.health.machine.openshift.io_MachineSet: |
      -- Healthy once its nodes are ready. Windows nodes join only after a later wave installs their operator.
      local spec, status = obj.spec or {}, obj.status or {}
      local wanted, ready = spec.replicas or 1, status.readyReplicas or 0
      local message = ready .. " of " .. wanted .. " nodes ready"
      if status.errorMessage or status.errorReason then
        return { status = "Degraded", message = status.errorMessage or status.errorReason }
      end
      local labels = ((spec.template or {}).metadata or {}).labels or {}
      local annotations = obj.metadata.annotations or {}
      if labels["machine.openshift.io/os-id"] == "Windows" or annotations["argocd.argoproj.io/ignore-healthcheck"] == "true" then
        return { status = "Healthy", message = message .. "; not awaited" }
      end
      if ready >= wanted then
        return { status = "Healthy", message = message }
      end
      -- A machine that the cloud refused looks like one that boots: only the Machine itself says Failed.
      return { status = "Progressing", message = message .. "; if that lasts, look at its Machines" }
