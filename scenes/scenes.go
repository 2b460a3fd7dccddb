// Package scenes embeds the built-in scene folders. The generators of their art are under it.
package scenes

import "embed"

// FS holds one folder for each built-in scene.
//
//go:embed final_acceptance hd2d_riverside parallax render_lab stress_a stress_b stress_c
var FS embed.FS
