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
