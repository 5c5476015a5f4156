// Package models embeds the example model files, which are also the program's built-in models.
package models

import "embed"

// Files holds NAME.json for each model.
//
//go:embed *.json
var Files embed.FS
