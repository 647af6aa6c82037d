---@meta mottle.native.core
-- The engine as the Lua library sees it. It checks only what could crash it: friendly checks of a
-- user's arguments belong to the library.

---A lazy function of position with 1 to 4 channels. Indexing finds a member, then a channel name
---(`x y z w` count channels; `r g b a` promote grey and take a missing alpha as 1), then a method
---in `core.methods`. `#f` is the number of channels.
---@class mottle.Field
---@field [string] any
---@operator add(mottle.Value): mottle.Field
---@operator sub(mottle.Value): mottle.Field
---@operator mul(mottle.Value): mottle.Field
---@operator div(mottle.Value): mottle.Field
---@operator mod(mottle.Value): mottle.Field
---@operator pow(mottle.Value): mottle.Field
---@operator idiv(mottle.Value): mottle.Field
---@operator unm: mottle.Field
---@operator len: integer

---@alias mottle.Value mottle.Field|number

---Kernels that act on each channel; one channel broadcasts. Where the result is undefined (`a / 0`,
---`a % 0`, `sqrt` and `log` out of range, a negative base to a fractional power) it is 0.
---@class mottle.Ops
---@field abs fun(a: mottle.Value): mottle.Field
---@field floor fun(a: mottle.Value): mottle.Field
---@field fract fun(a: mottle.Value): mottle.Field
---@field sqrt fun(a: mottle.Value): mottle.Field
---@field exp fun(a: mottle.Value): mottle.Field
---@field log fun(a: mottle.Value): mottle.Field
---@field sin_turns fun(a: mottle.Value): mottle.Field The sine of `a` whole turns.
---@field atan2 fun(y: mottle.Value, x: mottle.Value): mottle.Field
---@field mul fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@field pow fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@field hypot fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@field min fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@field max fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@field clamp fun(a: mottle.Value, low: mottle.Value, high: mottle.Value): mottle.Field
---@field step fun(a: mottle.Value, edge: mottle.Value): mottle.Field 1 where `a >= edge`, else 0.
---@field smooth fun(t: mottle.Value): mottle.Field `3t^2 - 2t^3` of `t` clamped to 0..1.
---@field mix fun(a: mottle.Value, b: mottle.Value, t: mottle.Value): mottle.Field Exact at 0 and 1.
---@field select fun(mask: mottle.Value, a: mottle.Value, b: mottle.Value): mottle.Field `a` where `mask >= 0.5`.

---@class mottle.NoiseOptions
---@field frequency number[] Four, one per axis.
---@field offset mottle.Value[] Up to four. A third or fourth makes the noise read that axis.
---@field seed integer
---@field dims? integer
---@field fade? "quintic"|"cubic"|"linear"
---@field aligned? boolean
---@field metric? "euclidean"|"squared"|"manhattan"|"chebyshev"
---@field points? integer 1 to 4 per cell.
---@field jitter? number 0 to 1.

---What is drawn, and on what machine. Only `width` and `height` are required.
---@class mottle.View
---@field width integer Pixels.
---@field height integer
---@field aspect? number The canvas's height over its width; by default `height / width`.
---@field region? number[] `{ x, y, w, h }`; by default the canvas.
---@field tile? string The axes that repeat with the canvas as their period, such as "xy".
---@field seed? integer
---@field t? number
---@field z? number Given for a slice of a volume.
---@field corners? boolean
---@field flip_y? boolean
---@field samples? integer
---@field isa? "baseline"|"avx2"|"avx512"|"neon"
---@field threads? integer
---@field buffer_budget? integer Bytes that filters may hold at once.
---@field progress? fun(share: number) Called now and then on the calling thread; may raise.

---@class mottle.Target
---@field field mottle.Field With as many channels as the sink.
---@field sink userdata|mottle.Buffer As wide and high as the view.
---@field dither? boolean

---Float pixels in memory; also a sink.
---@class mottle.Buffer
---@field width integer
---@field height integer
---@field channels integer
---@field get fun(self: mottle.Buffer, i: integer, j: integer): number, ...
---@field bytes fun(self: mottle.Buffer): string Native floats, rows from the top, interleaved.

---@class mottle.ChannelSummary
---@field min number
---@field max number
---@field mean number
---@field clipped number The share outside 0..1.

---@class mottle.Core
---@field ops mottle.Ops
---@field methods table<string, function> Where fields find their methods. Give it an `__index` to explain a miss.
---@field x mottle.Field
---@field y mottle.Field
---@field z mottle.Field 0 unless something supplies it; so is `w`.
---@field w mottle.Field
---@field t mottle.Field
---@field aspect mottle.Field The canvas's height over its width.
---@field pixel_x mottle.Field The step in `x` from one sample to the next, after any scaling.
---@field pixel_y mottle.Field
---@field loop_turns mottle.Field 0 outside `loop`; inside, rises by a whole number as `t` goes from 0 to 1.
---@field loop_lag mottle.Field `t` where that is more than one turn, and else 0.
---@field isas string[] The instruction sets that this machine runs, best last.
---@field cores integer
local core = {}

---@param value any
---@return boolean
function core.is_field(value) end

---Packs the channels of every argument, at most four in all. `core.vec(0.5)` is a constant field.
---@param ... mottle.Value
---@return mottle.Field
function core.vec(...) end

---@param f mottle.Field
---@param index integer From 1.
---@return mottle.Field
function core.channel(f, index) end

---A copy of `f` that has these members. `at`, `octave`, `reseed`, `tile` and `loop` carry them over.
---@param f mottle.Value
---@param members table<string, mottle.Field>
---@return mottle.Field
function core.with_members(f, members) end

---@param f mottle.Field
---@return table<string, mottle.Field>? members Not to be changed.
function core.members(f) end

---`f` with coordinates replaced; nil keeps one. Sums and constant multiples of coordinates stay in
---double precision and keep their period; so does `floor` of a coordinate whose period is whole.
---@param f mottle.Value
---@param x? mottle.Value
---@param y? mottle.Value
---@param z? mottle.Value
---@param w? mottle.Value
---@param t? mottle.Value
---@param aspect? number Replaces `core.aspect`.
---@return mottle.Field
function core.at(f, x, y, z, w, t, aspect) end

---`f` at `zoom` times the frequency on every axis. Generators' offsets scale along.
---@param f mottle.Value
---@param zoom number
---@return mottle.Field
function core.octave(f, zoom) end

---@param f mottle.Value
---@param n integer
---@param stream? integer Keeps unrelated uses apart: 0 for users, 1 for octaves, others freely.
---@return mottle.Field
function core.reseed(f, n, stream) end

---`f` repeating with a constant period on each axis that is given one.
---@param f mottle.Value
---@param x? mottle.Value
---@param y? mottle.Value
---@param z? mottle.Value
---@param w? mottle.Value
---@return mottle.Field
function core.tile(f, x, y, z, w) end

---@param f mottle.Value
---@param speed number At 1 the pattern is renewed about once per loop.
---@return mottle.Field
function core.loop(f, speed) end

---The constant by which a coordinate grows from one tile to the next, or 0 where it is not tiled.
---@param coordinate mottle.Value
---@return mottle.Field
function core.period(coordinate) end

---The coordinate modulo its period, from 0; unchanged where it is not tiled.
---@param coordinate mottle.Value
---@return mottle.Field
function core.wrap(coordinate) end

---A constant: `frequency`, moved so that the coordinate's period holds a `multiple` of cells, and
---at least `least` cells.
---@param coordinate mottle.Value
---@param frequency number
---@param multiple integer
---@param least integer
---@return mottle.Field
function core.snapped(coordinate, frequency, multiple, least) end

---The coordinate moved by a generator's `offset`: scaled with the octave, or by the fraction of a
---period where it is tiled.
---@param coordinate mottle.Value
---@param offset mottle.Value
---@return mottle.Field
function core.offset(coordinate, offset) end

---0..1 for the unit cell that holds (a, b), from `seed` and the enclosing seeds. It wraps with the
---periods of `a` and `b`, and ignores `loop`. With constant arguments it is a random constant.
---@param a mottle.Value
---@param b mottle.Value
---@param seed integer
---@return mottle.Field
function core.hash(a, b, seed) end

---@param kind "perlin"|"value"|"simplex"|"white"
---@param options mottle.NoiseOptions
---@return mottle.Field
function core.noise(kind, options) end

---@param options mottle.NoiseOptions
---@return mottle.Field f1, mottle.Field f2, mottle.Field hash, mottle.Field edge
---@return mottle.Field center_x, mottle.Field center_y, mottle.Field center_z
function core.voronoi(options) end

---One layer of a noise that matches its original, at the given coordinates. `p5` is one octave in
---0..1, without its weight.
---@param kind "classic_perlin"|"p5"|"opensimplex"
---@param seed integer
---@param x mottle.Value
---@param y mottle.Value
---@param z mottle.Value
---@return mottle.Field
function core.port(kind, seed, x, y, z) end

---The result of a native filter (src/ops/filter.h).
---@param filter lightuserdata
---@param input mottle.Field?
---@param params number[]
---@param outputs? integer Channels; by default those of `input`.
---@param data? userdata Kept alive, and passed as `FilterCall.data`.
---@param data_id? integer Equal within a process only where `data` draws the same.
---@return mottle.Field
function core.filter(filter, input, params, outputs, data, data_id) end

---`f` drawn once into a raster, so that reading it at many nearby places is cheap. Exact at whole
---steps of `pixel_x` and `pixel_y`, bilinear between them.
---@param f mottle.Field
---@return mottle.Field
function core.buffered(f) end

---The value that `share` of the canvas lies below: the minimum at 0, the maximum at 1.
---@param f mottle.Field One channel.
---@param share mottle.Value
---@return mottle.Field
function core.quantile(f, share) end

---The share of the canvas where `f` is below `value`.
---@param f mottle.Field One channel.
---@param value mottle.Value
---@return mottle.Field
function core.rank(f, value) end

---Wraps a library function as a C function, so that a tail call keeps the user's line.
---@generic F: function
---@param fn F
---@return F
function core.gate(fn) end

---Raises "file:line: message" at the innermost line of a user's script.
---@param message string
function core.raise(message) end

---@return string? file, integer? line
function core.site() end

---Sets the view in which `sample` and `sample_many` evaluate: its seed, tiling, time and aspect,
---and its size, which is the resolution of filters. Until then it is 1024 x 1024.
---@param view mottle.View
function core.set_sample_view(view) end

---Whether a field that may change with time was sampled or drawn since the last call.
---@return boolean
function core.was_time_read() end

---The channels at one point. It checks its own arguments, so it serves as the method unwrapped.
---@param f mottle.Field
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return number ...
function core.sample(f, x, y, z, w) end

---One list per channel, for lists of coordinates.
---@param f mottle.Field
---@param xs number[]
---@param ys? number[]
---@param zs? number[]
---@param ws? number[]
---@return number[] ...
function core.sample_many(f, xs, ys, zs, ws) end

---Draws one picture of every target, sharing common work. Raises a message for users.
---@param view mottle.View
---@param targets mottle.Target[]
function core.render(view, targets) end

---Why a field would show a seam on the view's tiled axes, as "file:line: cause", or nil.
---@param view mottle.View
---@param fields mottle.Field[]
---@return string?
function core.find_seam(view, fields) end

---@param width integer
---@param height integer
---@param channels integer
---@return mottle.Buffer
function core.buffer(width, height, channels) end

---A sink that keeps no pixels. Its `result` method returns a `mottle.ChannelSummary` per channel.
---@param width integer
---@param height integer
---@param channels integer
---@return userdata|{ result: fun(self: any): mottle.ChannelSummary[] }
function core.summary(width, height, channels) end

---A sink that ignores its pixels, for timing evaluation alone.
---@param width integer
---@param height integer
---@param channels integer
---@return userdata
function core.drain(width, height, channels) end

return core
