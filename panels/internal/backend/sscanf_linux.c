//go:build cgo

// cimgui-go's prebuilt library calls this name, which glibc has only from 2.38.

#include <stdarg.h>
#include <stdio.h>

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list args;
	va_start(args, format);
	int matched = vsscanf(text, format, args);
	va_end(args);
	return matched;
}
