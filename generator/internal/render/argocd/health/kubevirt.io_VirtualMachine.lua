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
