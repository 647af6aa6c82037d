-- The test harness: named cases, assertions, scratch folders and running programs.
--
--     local t = require "spec"
--     t.case("adds", function() t.equal(1 + 1, 2) end)
local spec = {}
local cases, scratch, folders = {}, nil, 0

-- Whether the binary was built with a sanitizer, which is slow and cannot run under `ulimit -v`.
spec.sanitized = (os.getenv("MOTTLE_SANITIZE") or "") ~= ""

function spec.case(name, body) cases[#cases + 1] = { name = name, body = body } end

local function show(value)
  if type(value) == "string" then return ("%q"):format(value:sub(1, 2000)) end
  if math.type(value) == "float" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = tostring(key) .. " = " .. show(item) end
  table.sort(parts)
  return "{ " .. table.concat(parts, ", ") .. " }"
end

-- Blames the line that called the assertion.
local function check(holds, label, format, ...)
  if holds then return end
  local shown = table.pack(...)
  for i = 1, shown.n do shown[i] = show(shown[i]) end
  error((label and tostring(label) .. ": " or "") .. format:format(table.unpack(shown)), 3)
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function close_to(a, b, tolerance)
  if type(a) ~= "table" then return math.abs(a - b) <= tolerance end
  for i = 1, #a do
    if not b[i] or not close_to(a[i], b[i], tolerance) then return false end
  end
  return #a == #b
end

function spec.ok(value, label) check(value, label, "expected a true value, got %s", value) end

-- Tables are compared by content.
function spec.equal(actual, expected, label)
  check(same(actual, expected), label, "expected %s, got %s", expected, actual)
end

-- For numbers, or lists of them.
function spec.near(actual, expected, tolerance, label)
  tolerance = tolerance or 1e-6
  local holds = close_to(actual, expected, tolerance)
  check(holds, label, "expected %s within %s, got %s", expected, tolerance, actual)
end

-- `part` is plain text, not a pattern.
function spec.contains(text, part, label)
  check(text:find(part, 1, true), label, "expected %s in %s", part, text)
end

-- Checks that `body` raises a message with each of the plain texts in it, and returns the message.
function spec.raises(body, ...)
  local ok, message = pcall(body)
  check(not ok, nil, "expected an error with %s", { ... })
  message = tostring(message)
  for _, part in ipairs { ... } do
    check(message:find(part, 1, true), nil, "expected %s in the error %s", part, message)
  end
  return message
end

function spec.quote(word) return "'" .. tostring(word):gsub("'", "'\\''") .. "'" end

local function output_of(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read("l")
end

-- A new empty folder, removed when the spec ends.
function spec.tempdir()
  scratch = scratch or output_of('cd "$(mktemp -d)" && pwd -P')
  folders = folders + 1
  local path = scratch .. "/" .. folders
  assert(os.execute("mkdir " .. spec.quote(path)))
  return path
end

-- Removes every such folder.
function spec.clean()
  if scratch then os.execute("rm -rf " .. spec.quote(scratch)) end
end

function spec.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

-- Makes missing folders, and returns the path.
function spec.write(path, bytes)
  local file = io.open(path, "wb")
  if not file then
    assert(os.execute("mkdir -p " .. spec.quote(path:match("^(.*)/"))))
    file = assert(io.open(path, "wb"))
  end
  assert(file:write(bytes))
  assert(file:close())
  return path
end

function spec.exists(path) return os.execute("test -e " .. spec.quote(path)) == true end

-- The sorted names in a folder, hidden ones too.
function spec.list(folder)
  local names = {}
  local pipe <close> = assert(io.popen("ls -A " .. spec.quote(folder)))
  for name in pipe:lines() do names[#names + 1] = name end
  table.sort(names)
  return names
end

-- Runs a shell command, or a list of words, in `folder`. Returns { status, stdout, stderr }.
function spec.shell(command, folder)
  if type(command) == "table" then
    local words = {}
    for i, word in ipairs(command) do words[i] = spec.quote(word) end
    command = table.concat(words, " ")
  end
  local errors = os.tmpname()
  local line = "cd %s && { %s\n} </dev/null 2>%s"
  local pipe = assert(io.popen(line:format(spec.quote(folder or "."), command, errors)))
  local stdout = pipe:read("a")
  local _, how, code = pipe:close()
  local stderr = spec.read(errors)
  os.remove(errors)
  return { status = how == "signal" and 128 + code or code, stdout = stdout, stderr = stderr }
end

-- Runs the binary under test with a list of arguments, or with a line for the shell.
function spec.mottle(arguments, folder)
  if type(arguments) == "string" then
    return spec.shell(spec.quote(spec.binary) .. " " .. arguments, folder)
  end
  return spec.shell({ spec.binary, table.unpack(arguments) }, folder)
end

-- Checks that a program's result has status 0, and returns its standard output.
function spec.succeeds(result)
  check(result.status == 0, nil, "status %s: %s", result.status, result.stderr)
  return result.stdout
end

-- Checks a program's status, and that each of the plain texts is on its standard error.
function spec.fails(result, status, ...)
  check(result.status == status, nil, "status %s: %s", result.status, result.stderr)
  for _, part in ipairs { ... } do
    check(result.stderr:find(part, 1, true), nil, "expected %s in %s", part, result.stderr)
  end
end

-- Sets the absolute paths `spec.binary` and `spec.root`, the top of the source tree.
function spec.locate(binary, root)
  spec.binary = output_of(('realpath "$(command -v %s)"'):format(spec.quote(binary)))
  spec.root = output_of("realpath " .. spec.quote(root))
end

-- Runs the cases whose names contain `filter`, and says whether all passed.
function spec.run(filter)
  local passed, failed = 0, 0
  for _, case in ipairs(cases) do
    if case.name:find(filter or "", 1, true) then
      local ok, message = xpcall(case.body, debug.traceback)
      if ok then
        passed = passed + 1
      else
        failed = failed + 1
        message = tostring(message):gsub("%s*%[C%]: in function 'xpcall'.*", "")
        print(("FAILED %s\n%s\n"):format(case.name, message))
      end
    end
  end
  spec.clean()
  print(("%d passed, %d failed"):format(passed, failed))
  return failed == 0 and passed > 0
end

return spec
