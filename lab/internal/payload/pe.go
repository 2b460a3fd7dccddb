package payload

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
)

// MakeWindowed changes a Windows program in place, so that it opens no console when it starts.
func MakeWindowed(program []byte) error {
	const (
		signatureAt         = 0x3c   // where the offset of the PE signature is
		optionalHeader      = 24     // from that signature
		checksum, subsystem = 64, 68 // in the optional header
	)
	file, err := pe.NewFile(bytes.NewReader(program))
	if err != nil {
		return fmt.Errorf("cannot read this re2dlab's own file: %w", err)
	}
	if file.OptionalHeader == nil {
		return errors.New("this re2dlab's own file is not a Windows program")
	}
	header := program[binary.LittleEndian.Uint32(program[signatureAt:])+optionalHeader:]
	binary.LittleEndian.PutUint16(header[subsystem:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	// The linker's sum no longer holds, and 0 says that there is none. Only drivers need one.
	binary.LittleEndian.PutUint32(header[checksum:], 0)
	return nil
}
