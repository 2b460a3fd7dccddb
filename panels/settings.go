//go:build cgo

package panels

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"re2dlab/internal/output"
	"re2dlab/lab/logbook"
)

// settings are what the workbench keeps from one run to the next, beside ImGui's layout.
type settings struct {
	Panels  map[string]bool `json:"panels"`  // whether each is open
	Recent  []string        `json:"recent"`  // scenes, newest first
	Console []string        `json:"console"` // lines typed, oldest first
}

const settingsFile = "workbench.json"

func init() {
	register(func(b *workbench) {
		b.onClose(func() {
			if err := b.settings.save(); err != nil {
				b.lab.Log.Printf(logbook.Warning, "warning: %v", err)
			}
		})
	})
}

// configFile returns the path of a file of settings, or "" for a user who has no folder for settings.
func configFile(name string) string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "re2dlab", name)
}

// loadSettings reads the settings. It takes a missing or damaged file for a first start.
func loadSettings() *settings {
	var s settings
	data, err := os.ReadFile(configFile(settingsFile))
	if err != nil || json.Unmarshal(data, &s) != nil {
		s = settings{}
	}
	if s.Panels == nil {
		s.Panels = map[string]bool{}
	}
	return &s
}

func (s *settings) save() error {
	path := configFile(settingsFile)
	if path == "" {
		return nil
	}
	data, err := json.MarshalIndent(s, "", "  ")
	if err == nil {
		err = output.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("the workbench's settings are not saved in %s: %w", path, err)
	}
	return nil
}
