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
