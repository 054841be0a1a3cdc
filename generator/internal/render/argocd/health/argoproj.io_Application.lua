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
