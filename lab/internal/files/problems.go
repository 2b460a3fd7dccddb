package files

import (
	"errors"

	"re2dlab/world/jsonc"
)

// Problems returns an error as problems: those that it holds, or else one without a place.
func Problems(err error) jsonc.Problems {
	if err == nil {
		return nil
	}
	if problems, ok := errors.AsType[jsonc.Problems](err); ok {
		return problems
	}
	return jsonc.Problems{{Message: err.Error()}}
}
