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
