---@meta mottle.native.files
-- Outputs, the encoders that fill them, and atlases. Failures raise a message for users.

---A file on its way to its place, a stream, or memory.
---@class mottle.Output
---@field fill fun(self: mottle.Output, bytes: string) Writes the whole of it.
---@field size fun(self: mottle.Output): integer
---@field bytes fun(self: mottle.Output): string Of a complete output in memory.
---@field release fun(self: mottle.Output) Removes whatever was not committed.

---A sink for `core.render`.
---@class mottle.Encoder: userdata
---@field end_picture fun(self: mottle.Encoder) After the last picture, it completes the output.
---@field release fun(self: mottle.Encoder)

---A sink for one cell at a time.
---@class mottle.Atlas: userdata
---@field aim fun(self: mottle.Atlas, column: integer, row: integer)
---@field send fun(self: mottle.Atlas, encoder: mottle.Encoder)
---@field release fun(self: mottle.Atlas)

---@class mottle.EncoderSettings
---@field width integer Of the whole, in an atlas.
---@field height integer
---@field channels integer
---@field bits integer 32 is float.
---@field pictures integer
---@field fps number
---@field small? boolean
---@field srgb? boolean
---@field quality? integer
---@field columns? integer Of an atlas.
---@field rows? integer
---@field threads? integer
---@field isa? string
---@field [string] any A mesh's first `x`, `y`, `u` and `v`, and `x_step` and so on.

local files = {}

---@param path? string "-" is standard output, and nil is memory.
---@return mottle.Output
function files.open(path) end

---Puts complete outputs in place, all at once.
---@param outputs mottle.Output[]
function files.commit(outputs) end

---@param format "png"|"apng"|"gif"|"exr"|"obj"|"raw"|"jpg"|"tga"|"bmp"|"hdr"|string
---@param settings mottle.EncoderSettings
---@param output mottle.Output
---@return mottle.Encoder
function files.encoder(format, settings, output) end

---@param settings mottle.EncoderSettings
---@return mottle.Atlas
function files.atlas(settings) end

---Equal for all names of one file, "-" among them; nil if there is none. The version also changes
---whenever the file does.
---@param path string
---@return string? identity, string? version
function files.identity(path) end

---The name that writing to `path` would create or replace; nil if its links loop.
---@param path string
---@return string?
function files.final_name(path) end

---Whether `path` is standard output, a device or a pipe.
---@param path string
---@return boolean
function files.is_stream(path) end

---@param descriptor 1|2
---@return boolean
function files.is_terminal(descriptor) end

return files
