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
