-- Recipes that several suites use, as Lua expressions.
local FBM = "m.perlin { frequency = 8 }:fbm { octaves = 6 }"

return {
  fbm = FBM,
  three_fbms = ("m.rgb(%s, %s:reseed(1), %s:reseed(2))"):format(FBM, FBM, FBM),
}
