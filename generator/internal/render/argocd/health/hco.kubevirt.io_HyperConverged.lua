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
