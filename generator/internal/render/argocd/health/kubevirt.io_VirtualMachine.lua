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
