-- A glTF cube that wears a material's maps.
local json = require "mottle.native.json"

local gltf = {}

local FLOAT, UNSIGNED_SHORT, VERTICES, INDICES = 5126, 5123, 34962, 34963

---Each face's outward normal, and the direction in which its picture's x runs.
local FACES = {
  { { 0, 0, 1 }, { 1, 0, 0 } },
  { { 1, 0, 0 }, { 0, 0, -1 } },
  { { 0, 0, -1 }, { -1, 0, 0 } },
  { { -1, 0, 0 }, { 0, 0, 1 } },
  { { 0, 1, 0 }, { 1, 0, 0 } },
  { { 0, -1, 0 }, { 1, 0, 0 } },
}

---@param a number[]
---@param b number[]
---@return number[]
local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---A face is one canvas width across, so that pixels stay square.
---@param aspect number
---@param flipped boolean? Whether the maps start with their bottom row.
---@return string vertices, string indices
local function cube(aspect, flipped)
  local vertices, indices = {}, {}
  for face, axes in ipairs(FACES) do
    local out, right = axes[1], axes[2]
    local up = cross(out, right)
    for corner = 0, 3 do
      local u, down, place = corner % 2, corner // 2, {}
      for i = 1, 3 do place[i] = out[i] / 2 + right[i] * (u - 0.5) + up[i] * (0.5 - down) end
      vertices[#vertices + 1] = ("<fff"):pack(table.unpack(place)) .. ("<fff"):pack(table.unpack(out))
        .. ("<ffff"):pack(right[1], right[2], right[3], 1)
        .. ("<ff"):pack(u, flipped and 1 - down / aspect or down / aspect)
    end
    for _, corner in ipairs { 0, 2, 1, 1, 2, 3 } do indices[#indices + 1] = ("<I2"):pack((face - 1) * 4 + corner) end
  end
  return table.concat(vertices), table.concat(indices)
end

---@param path string
---@return string
local function uri_beside(path)
  return (path:match("[^/]*$"):gsub("[^A-Za-z0-9._~-]", function(byte) return ("%%%02X"):format(byte:byte()) end))
end

---@param model table
---@param maps table<string, mottle.Written>
local function add_material(model, maps)
  model.images, model.textures = {}, {}
  local function texture(name)
    if not maps[name] then return nil end
    table.insert(model.images, { uri = uri_beside(maps[name].path) })
    table.insert(model.textures, { source = #model.images - 1 })
    return { index = #model.textures - 1 }
  end
  local orm = texture "orm"
  model.materials = { {
    name = model.nodes[1].name,
    pbrMetallicRoughness = { baseColorTexture = texture "albedo", metallicRoughnessTexture = orm },
    occlusionTexture = orm,
    normalTexture = texture "normal",
    emissiveTexture = texture "emissive",
    emissiveFactor = maps.emissive and { 1, 1, 1 },
    alphaMode = maps.albedo and maps.albedo.channels % 2 == 0 and "BLEND" or nil,
  } }
end

---@param name string
---@param buffer_path string
---@param vertices string
---@param indices string
---@return table
local function mesh_model(name, buffer_path, vertices, indices)
  local function attribute(offset, kind)
    return { bufferView = 0, byteOffset = offset, componentType = FLOAT, count = 24, type = kind }
  end
  local positions = attribute(0, "VEC3")
  positions.min, positions.max = { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 }
  local attributes = { POSITION = 0, NORMAL = 1, TANGENT = 2, TEXCOORD_0 = 3 }
  return {
    asset = { version = "2.0", generator = "mottle" },
    scene = 0,
    scenes = { { nodes = { 0 } } },
    nodes = { { mesh = 0, name = name } },
    meshes = { { primitives = { { attributes = attributes, indices = 4, material = 0 } } } },
    buffers = { { uri = uri_beside(buffer_path), byteLength = #vertices + #indices } },
    bufferViews = {
      { buffer = 0, byteLength = #vertices, byteStride = #vertices // 24, target = VERTICES },
      { buffer = 0, byteOffset = #vertices, byteLength = #indices, target = INDICES },
    },
    accessors = {
      positions,
      attribute(12, "VEC3"),
      attribute(24, "VEC4"),
      attribute(40, "VEC2"),
      { bufferView = 1, componentType = UNSIGNED_SHORT, count = #indices // 2, type = "SCALAR" },
    },
  }
end

---Writes STEM.gltf and its vertices, STEM.bin, for the first of each map in `written`, and lists them there.
---@param layout mottle.Layout
---@param open fun(path: string, untrusted: boolean): mottle.Output
---@param written mottle.Written[]
function gltf.add_model(layout, open, written)
  local maps = {}
  for _, file in ipairs(written) do maps[file.name] = maps[file.name] or file end
  local function add(extension, bytes)
    local path = layout.discards and layout.path or layout.stem .. "." .. extension
    open(path, not layout.discards):fill(bytes)
    written[#written + 1] = { path = path, format = extension, bytes = #bytes }
    return path
  end
  local vertices, indices = cube(maps.orm.height / maps.orm.width, layout.given.flip_y)
  local model = mesh_model(layout.stem:match("[^/]*$"), add("bin", vertices .. indices), vertices, indices)
  add_material(model, maps)
  add("gltf", json.encode(model) .. "\n")
end

return gltf
