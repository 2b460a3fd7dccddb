package explain_test

import (
	"strings"
	"testing"

	"re2dlab/debugviews/explain"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

var at = scenetest.V

const yardAndHut = `{
	"materials": {"white": {}, "mesh": {"blend": "masked"}},
	"rooms": [
		{"id": "yard", "polygon": BOX(0,0,12,8), "floor": 0, "ceiling": 1, "ceilingMaterial": "sky"},
		{"id": "hut", "polygon": BOX(12,0,16,8), "floor": 0, "ceiling": 1}],
	"walls": [{"id": "fence", "from": [6,5], "to": [6,7], "bottom": 0, "top": 1, "material": "mesh"}],
	"sprites": [{"id": "post", "x": 6, "y": 2, "material": "white"}],
	"lights": [{"id": "day", "type": "sun", "yaw": 90, "pitch": -30},
		{"id": "torch", "x": 2, "y": 4, "h": 0.5, "cone": 40, "yaw": 90}]}`

func TestWhyUnlitKnowsSunsConesAndCutouts(t *testing.T) {
	s := scenetest.New(t, yardAndHut)
	const sun, torch = 0, 1
	for _, c := range []struct {
		light    int
		point    world.Vec3
		reason   explain.Reason
		by, text string
	}{
		{sun, at(4, 4, 0.1), "", "", ""},
		{sun, at(15, 4, 0.1), explain.InShadow, "hut", "the ceiling"},
		{sun, at(6.5, 6, 0.1), explain.InShadow, "fence", `wall "fence"`},
		{sun, at(6.5, 2, 0.1), explain.InShadow, "post", `sprite "post"`},
		{torch, at(5, 4, 0.5), "", "", ""},
		{torch, at(3, 5, 0.5), explain.OutsideCone, "", "45.0° off the aim"},
	} {
		answer, err := explain.WhyUnlit(s.Renderer, s.Frame, c.light, c.point)
		if err != nil {
			t.Fatal(err)
		}
		if answer == nil {
			answer = &explain.Answer{}
		}
		if answer.Reason != c.reason || answer.By != c.by || !strings.Contains(answer.Text, c.text) {
			t.Errorf("%+v: got %+v", c, answer)
		}
	}
}

func TestPixelListsTheSun(t *testing.T) {
	s := scenetest.New(t, yardAndHut)
	s.Width, s.Height = 1, 1
	s.Aim(at(10, 1, 0.9), at(11, 1, 0))
	e, err := explain.Pixel(s.Renderer, s.Frame, 0, 0)
	if err != nil || len(e.Lights) != 1 || e.Lights[0].ID != "day" || e.Lights[0].Share != 1 {
		t.Errorf("%+v, %v", e, err)
	}
}
