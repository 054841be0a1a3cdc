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
