# virtwave's health checks, written by `make golden`. This is a patch, not a whole object:
#   kubectl patch configmap argocd-cm -n argocd --type merge --patch-file argocd-cm.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations.health.argoproj.io_Application: |
    -- Healthy only once synced too: a child that cannot render, or has yet to create anything, reports Healthy.
    local status = obj.status or {}
    local sync = (status.sync or {}).status or "Unknown"
    local health = (status.health or {}).status or "Unknown"
    local message = sync .. ", " .. health
    if sync == "Synced" and health == "Healthy" then
      return { status = "Healthy", message = message }
    end
    if sync == "Synced" and health == "Degraded" then
      return { status = "Degraded", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.health.cdi.kubevirt.io_DataVolume: |
    -- A disk that waits for its VM, or for an upload, is as far as a sync can take it.
    local settled = { Succeeded = true, WaitForFirstConsumer = true, PendingPopulation = true, UploadReady = true }
    local status = obj.status or {}
    local phase = status.phase or "No status yet"
    if settled[phase] then
      return { status = "Healthy", message = phase }
    end
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "Running" and condition.status == "False" and condition.reason == "Error" then
        return { status = "Degraded", message = condition.message or phase }
      end
    end
    if phase == "Failed" then
      return { status = "Degraded", message = phase }
    end
    return { status = "Progressing", message = phase }
  resource.customizations.health.hco.kubevirt.io_HyperConverged: |
    -- VMs can be created once it is available and has finished rolling out.
    local holding = {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.status == "True" then
        holding[condition.type] = condition.message or condition.type
      end
    end
    if holding.Degraded then
      return { status = "Degraded", message = holding.Degraded }
    end
    if holding.Available and not holding.Progressing then
      return { status = "Healthy", message = holding.Available }
    end
    return { status = "Progressing", message = holding.Progressing or "Not available yet" }
  resource.customizations.health.kubevirt.io_VirtualMachine: |
    -- A VM that someone stopped or paused is as they want it, and must not hold up a sync.
    local failing = {
      CrashLoopBackOff = true, DataVolumeError = true, ErrImagePull = true, ImagePullBackOff = true,
      ErrorDataVolumeNotFound = true, ErrorPvcNotFound = true, ErrorUnschedulable = true,
    }
    local spec, status = obj.spec or {}, obj.status or {}
    local state = status.printableStatus or "No status yet"
    if failing[state] then
      return { status = "Degraded", message = state }
    end
    for _, condition in ipairs(status.conditions or {}) do
      if (condition.type == "Ready" or condition.type == "Paused") and condition.status == "True" then
        return { status = "Healthy", message = status.printableStatus or condition.type }
      end
    end
    local startedByHand = spec.runStrategy == "Halted" or spec.runStrategy == "Manual" or spec.running == false
    local mustRun = spec.runStrategy == "Always" or spec.running == true
    if (startedByHand and not status.created) or (state == "Stopped" and not mustRun) then
      return { status = "Healthy", message = "Stopped" }
    end
    return { status = "Progressing", message = state }
  resource.customizations.health.machine.openshift.io_MachineSet: |
    -- Healthy once its nodes are ready. Windows nodes join only after a later wave installs their operator.
    local spec, status = obj.spec or {}, obj.status or {}
    local wanted, ready = spec.replicas or 1, status.readyReplicas or 0
    local message = ready .. " of " .. wanted .. " nodes ready"
    local labels = ((spec.template or {}).metadata or {}).labels or {}
    local annotations = obj.metadata.annotations or {}
    if labels["machine.openshift.io/os-id"] == "Windows" or annotations["argocd.argoproj.io/ignore-healthcheck"] == "true" then
      return { status = "Healthy", message = message .. "; not awaited" }
    end
    if status.errorMessage then
      return { status = "Degraded", message = status.errorMessage }
    end
    if ready >= wanted then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
