-- Writing to the terminal. Names and messages may come from a stranger's recipe, so they stay text.
local console = {}

---Writes lines to standard output. A script that reads them must not take a failed write for success.
---@param text string
function console.print(text)
  local ok, message = io.stdout:write(require("mottle.text").printable(text), "\n")
  if ok then ok, message = io.stdout:flush() end
  if not ok then error("cannot write to standard output: " .. message, 0) end
end

---@param value any
function console.json(value) console.print(require("mottle.native.json").encode(value)) end

---Writes lines to standard error.
---@param text string
function console.note(text) io.stderr:write(require("mottle.text").printable(text) .. "\n") end

---Lines up the cells of each row.
---@param rows string[][]
---@param indent? string
---@return string
function console.columns(rows, indent)
  local widths, lines = {}, {}
  local function width(cell) return utf8.len(cell) or #cell end
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do widths[i] = math.max(widths[i] or 0, width(cell)) end
  end
  for n, row in ipairs(rows) do
    local cells, last = {}, #row
    while row[last] == "" do last = last - 1 end
    for i = 1, last do cells[i] = row[i] .. (" "):rep(i < last and widths[i] - width(row[i]) or 0) end
    lines[n] = (indent or "") .. table.concat(cells, "  ")
  end
  return table.concat(lines, "\n")
end

---Says what `mottle.output` wrote.
---@param written table[]
---@param options table
function console.report(written, options)
  if options.json then return console.json { outputs = written } end
  if options.quiet or options.output == "-" then return end
  if #written > 12 then
    return console.note(("wrote %d files, %s to %s"):format(#written, written[1].path, written[#written].path))
  end
  for _, file in ipairs(written) do
    console.note("wrote " .. file.path .. (file.width and (" (%d x %d)"):format(file.width, file.height) or ""))
  end
end

return console
