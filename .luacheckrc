std = "lua54"
max_line_length = 120
exclude_files = { "**/node_modules" }

-- Declarations only.
files["scripts/meta"] = { unused_args = false, max_line_length = false }
