//go:build cgo

package panels

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"re2dlab/internal/output"
)

// memory is what the workbench keeps from one run to the next, beside ImGui's layout.
type memory struct {
	Panels  map[string]bool `json:"panels"`  // whether each is open
	Recent  []string        `json:"recent"`  // scenes, newest first
	Console []string        `json:"console"` // lines typed, oldest first
}

const memoryFile = "workbench.json"

// configFile returns "" for a user who has no folder for settings.
func configFile(name string) string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "re2dlab", name)
}

// recall takes a missing or damaged file for a first start.
func recall() (m memory) {
	data, err := os.ReadFile(configFile(memoryFile))
	if err != nil || json.Unmarshal(data, &m) != nil {
		return memory{}
	}
	return m
}

func (m *memory) save() error {
	path := configFile(memoryFile)
	if path == "" {
		return nil
	}
	data, err := json.MarshalIndent(m, "", "  ")
	if err == nil {
		err = output.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("the workbench's settings are not saved in %s: %w", path, err)
	}
	return nil
}
