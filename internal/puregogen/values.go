package puregogen

// BoolToUintptr returns a C bool as an argument of a call.
func BoolToUintptr(value bool) uintptr {
	if value {
		return 1
	}
	return 0
}

// BytePtrFromString returns a copy of text that ends in a zero byte. C stops at the first zero byte
// in it. The copy is Go's memory, and lives as long as the pointer does.
func BytePtrFromString(text string) *byte {
	terminated := make([]byte, len(text)+1)
	copy(terminated, text)
	return &terminated[0]
}

// BytePtrToString returns a copy of a C string, or "" for nil.
func BytePtrToString(text *byte) string { return copyCString(text) }
