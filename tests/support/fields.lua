-- Drawing fields into Lua lists, and simple statistics over them.
local core = require "mottle.native.core"

local fields = {}

-- A flat list of floats, rows from the top with channels interleaved. `view` is a side or a view.
function fields.draw(field, view)
  view = type(view) == "number" and { width = view, height = view } or view
  view.threads = 1
  local buffer = core.buffer(view.width, view.height, #field)
  core.render(view, { { field = field, sink = buffer } })
  local bytes, values = buffer:bytes(), {}
  for first = 1, #bytes, 400 do
    local count = math.min(100, (#bytes - first + 1) // 4)
    table.move({ string.unpack(("f"):rep(count), bytes, first) }, 1, count, #values + 1, values)
  end
  return values
end

-- The minimum, maximum and mean of a field's first channel, without keeping pixels.
function fields.summary(field, view)
  view.threads = 1
  local sink = core.summary(view.width, view.height, #field)
  core.render(view, { { field = field, sink = sink } })
  return sink:result()[1]
end

function fields.at(field, ...)
  return { field:sample(...) }
end

-- The channels of a constant field.
function fields.value(field)
  return { field:sample(0.3, 0.6) }
end

function fields.mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

function fields.covariance(a, b)
  local mean_a, mean_b, sum = fields.mean(a), fields.mean(b), 0
  for i = 1, #a do
    sum = sum + (a[i] - mean_a) * (b[i] - mean_b)
  end
  return sum / #a
end

function fields.deviation(values)
  return math.sqrt(fields.covariance(values, values))
end

function fields.correlation(a, b)
  return fields.covariance(a, b) / (fields.deviation(a) * fields.deviation(b))
end

function fields.mean_difference(a, b)
  local sum = 0
  for i = 1, #a do
    sum = sum + math.abs(a[i] - b[i])
  end
  return sum / #a
end

-- The share of places where two lists differ by more than `tolerance`.
function fields.share_unlike(a, b, tolerance)
  local count = 0
  for i = 1, #a do
    count = count + (math.abs(a[i] - b[i]) <= tolerance and 0 or 1)
  end
  return count / #a
end

return fields
