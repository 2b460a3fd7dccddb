package shaders

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"re2dlab/shaders/internal/catalog"
)

func TestCompiledFormsAreCurrent(t *testing.T) {
	if err := catalog.Check(os.DirFS(".")); err != nil {
		t.Errorf("run \"make shaders\":\n%v", err)
	}
}

func TestLoad(t *testing.T) {
	spirvMagic := []byte{0x03, 0x02, 0x23, 0x07}
	vert, err := (*Set)(nil).Load("ui.vert")
	if err != nil || vert.Fragment || vert.Samplers != 0 || vert.UniformBuffers != 1 || !bytes.HasPrefix(vert.SPIRV, spirvMagic) {
		t.Errorf("ui.vert = %+v, %v; want a vertex shader with one uniform buffer", vert, err)
	}
	frag, err := (*Set)(nil).Load("ui.plain.frag")
	if err != nil || !frag.Fragment || frag.Samplers != 1 {
		t.Errorf("ui.frag = %+v, %v; want a fragment shader with one sampler", frag, err)
	}
	if _, err := (*Set)(nil).Load("nothing.frag"); err == nil || !strings.Contains(err.Error(), `"nothing.frag"`) {
		t.Errorf("unknown shader: error %v does not name it", err)
	}
}
