package plate

import "encoding/json"

// A headerReader fills a plate from the JSON of one format.
type headerReader func(text []byte, into *Plate) error

var headerReaders = map[byte]headerReader{1: readHeader1, 2: readHeader2}

type header1 struct {
	Device    string            `json:"device"`
	Checksums map[string]uint32 `json:"inputs"`
	Owners    []Owner           `json:"owners"`
}

func readHeader1(text []byte, into *Plate) error {
	var h header1
	err := json.Unmarshal(text, &h)
	into.Device = h.Device
	into.Checksums = h.Checksums
	into.Owners = h.Owners
	return err
}

type header2 struct {
	Device     string            `json:"device"`
	Program    string            `json:"program"`
	Shaders    map[string]string `json:"shaders"`
	OwnShaders bool              `json:"own_shaders,omitempty"`
	Inputs     map[string]Input  `json:"inputs"`
	Owners     []Owner           `json:"owners"`
}

func readHeader2(text []byte, into *Plate) error {
	var h header2
	err := json.Unmarshal(text, &h)
	into.Device = h.Device
	into.Program = h.Program
	into.Shaders = h.Shaders
	into.OwnShaders = h.OwnShaders
	into.Inputs = h.Inputs
	into.Owners = h.Owners
	return err
}

func (p *Plate) header() header2 {
	return header2{
		Device: p.Device, Program: p.Program, Shaders: p.Shaders, OwnShaders: p.OwnShaders,
		Inputs: p.Inputs, Owners: p.Owners,
	}
}
