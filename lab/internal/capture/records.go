package capture

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
)

// The records are the types of capture.json. Their JSON names are the format: users' files have
// them, so never change one. Colours, views, blends, waves and qualities of shadows are stored as
// the text that maps and scripts use.
//
// To store a new field, add it to its record, to newXRecord and to live. The version stays, and
// older files give the field its default. Lights, sprites and materials take that from their
// constructors in package world, settings from renderer.DefaultSettings, and all else is zero.
// Do not use omitzero for a field whose default is not zero.
//
// To change what a stored field means, raise the version and add a reader to decodeHead.

// version is the one that Encode writes.
const version = 1

// A versionError says that a capture is from a later release.
type versionError int

func (e versionError) Error() string {
	return fmt.Sprintf("the capture has version %d, and this re2dlab reads up to %d", int(e), version)
}

// decodeHead reads capture.json of any released version.
func decodeHead(text []byte) (*headRecord, error) {
	var file struct {
		Version int `json:"Version"`
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	switch {
	case file.Version == 1:
		return decodeHeadV1(text)
	case file.Version > version:
		return nil, versionError(file.Version)
	}
	return nil, fmt.Errorf("its %s has no version", headName)
}

func decodeHeadV1(text []byte) (*headRecord, error) {
	head := &headRecord{Settings: newSettingsRecord(renderer.DefaultSettings())}
	if err := json.Unmarshal(text, head); err != nil {
		return nil, err
	}
	return head, nil
}

// A headRecord is capture.json.
type headRecord struct {
	Version    int               `json:"Version"`
	Title      string            `json:"Title"`
	Width      int               `json:"Width"`
	Height     int               `json:"Height"`
	Camera     cameraRecord      `json:"Camera"`
	Frozen     *cameraRecord     `json:"Frozen"`
	View       debugviews.View   `json:"View"`
	Options    optionsRecord     `json:"Options"`
	Settings   settingsRecord    `json:"Settings"`
	State      *stateRecord      `json:"State"`
	Layers     *layersRecord     `json:"Layers"`
	Shaders    map[string]string `json:"Shaders"`
	OwnShaders map[string]string `json:"OwnShaders,omitzero"`
	Files      []string          `json:"Files"` // the name of each of files/0, files/1…
}

func newHeadRecord(v Capture) headRecord {
	return headRecord{
		Version:    version,
		Title:      v.Title,
		Width:      v.Width,
		Height:     v.Height,
		Camera:     newCameraRecord(v.Camera),
		Frozen:     convertPointer(v.Frozen, newCameraRecord),
		View:       v.View,
		Options:    newOptionsRecord(v.Options),
		Settings:   newSettingsRecord(v.Settings),
		State:      convertPointer(v.State, newStateRecord),
		Layers:     convertPointer(v.Layers, newLayersRecord),
		Shaders:    v.Shaders,
		OwnShaders: v.OwnShaders,
		Files:      slices.Sorted(maps.Keys(v.Files)),
	}
}

// live returns the capture without its world and its files, which are other entries of the archive.
func (r headRecord) live() Capture {
	return Capture{
		Title:      r.Title,
		Width:      r.Width,
		Height:     r.Height,
		Camera:     r.Camera.live(),
		Frozen:     convertPointer(r.Frozen, cameraRecord.live),
		View:       r.View,
		Options:    r.Options.live(),
		Settings:   r.Settings.live(),
		State:      convertPointer(r.State, stateRecord.live),
		Layers:     convertPointer(r.Layers, layersRecord.live),
		Shaders:    r.Shaders,
		OwnShaders: r.OwnShaders,
	}
}

type pointRecord struct {
	X int `json:"X"`
	Y int `json:"Y"`
}

type vec2Record struct {
	X float64 `json:"X"`
	Y float64 `json:"Y"`
}

type vec3Record struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	H float64 `json:"h"`
}

type sourceRecord struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// convertSlice converts each element. Nil stays nil, which JSON tells from an empty list.
func convertSlice[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

func convertPointer[From, To any](p *From, convert func(From) To) *To {
	if p == nil {
		return nil
	}
	return new(convert(*p))
}

func convertMap[Key comparable, From, To any](m map[Key]From, convert func(From) To) map[Key]To {
	if m == nil {
		return nil
	}
	converted := make(map[Key]To, len(m))
	for key, element := range m {
		converted[key] = convert(element)
	}
	return converted
}
