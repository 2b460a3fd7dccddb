package payload

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

func isMachO(file []byte) bool {
	return bytes.HasPrefix(file, binary.LittleEndian.AppendUint32(nil, macho.Magic64))
}

// stretchMachO takes a macOS program's signature off, and makes its last segment and its string
// table reach over the extra bytes that will follow: codesign refuses bytes that belong to neither.
func stretchMachO(file []byte, extra int) ([]byte, error) {
	const (
		headerSize, commandCount, commandBytes = 32, 16, 20 // of and in mach_header_64
		codeSignature, dataOffset              = 0x1d, 8    // LC_CODE_SIGNATURE, and in it
		vmSize, fileSize                       = 32, 48     // in segment_command_64
		stringOffset, stringSize               = 16, 20     // in symtab_command
		page                                   = 1 << 14
	)
	parsed, err := macho.NewFile(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("cannot read this re2dlab's own file: %w", err)
	}
	order, last := binary.LittleEndian, parsed.Segment("__LINKEDIT")
	if last == nil || parsed.Symtab == nil {
		return nil, errors.New("this re2dlab's own file has no __LINKEDIT segment or no symbol table; use --relink")
	}
	loads := parsed.Loads
	if i := slices.IndexFunc(loads, func(l macho.Load) bool { return order.Uint32(l.Raw()) == codeSignature }); i >= 0 {
		signature := loads[i].Raw()
		file, loads = file[:order.Uint32(signature[dataOffset:])], slices.Delete(loads, i, i+1)
		order.PutUint32(file[commandCount:], parsed.Ncmd-1)
		order.PutUint32(file[commandBytes:], parsed.Cmdsz-uint32(len(signature)))
	}
	end, commands := uint64(len(file)+extra), file[headerSize:][:parsed.Cmdsz]
	clear(commands)
	for _, load := range loads {
		raw := load.Raw()
		switch load {
		case last:
			order.PutUint64(raw[fileSize:], end-last.Offset)
			order.PutUint64(raw[vmSize:], (end-last.Offset+page-1)/page*page)
		case parsed.Symtab:
			order.PutUint32(raw[stringSize:], uint32(end)-order.Uint32(raw[stringOffset:]))
		}
		commands = commands[copy(commands, raw):]
	}
	return file, nil
}
