package payload

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"testing"
)

// windowsProgram returns the headers of a program that has no sections.
func windowsProgram(subsystem uint16, checksum uint32) []byte {
	const signatureAt = 0x80
	optional := pe.OptionalHeader64{Magic: 0x20b, Subsystem: subsystem, CheckSum: checksum, NumberOfRvaAndSizes: 16}
	header := pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, SizeOfOptionalHeader: uint16(binary.Size(optional))}
	program := make([]byte, signatureAt)
	copy(program, "MZ")
	program[0x3c] = signatureAt
	for _, part := range []any{[]byte("PE\x00\x00"), header, optional} {
		program, _ = binary.Append(program, binary.LittleEndian, part)
	}
	return program
}

func TestAWindowedProgramDiffersOnlyInItsSubsystemAndChecksum(t *testing.T) {
	program := windowsProgram(pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, 0x12345678)
	if err := MakeWindowed(program); err != nil {
		t.Fatal(err)
	}
	if want := windowsProgram(pe.IMAGE_SUBSYSTEM_WINDOWS_GUI, 0); !bytes.Equal(program, want) {
		t.Errorf("got %x, want %x", program, want)
	}
}

func TestOnlyAWindowsProgramIsMadeWindowed(t *testing.T) {
	whole := windowsProgram(pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, 0)
	for _, program := range [][]byte{nil, make([]byte, 200), whole[:len(whole)/2]} {
		if MakeWindowed(program) == nil {
			t.Errorf("%x passes", program)
		}
	}
}
