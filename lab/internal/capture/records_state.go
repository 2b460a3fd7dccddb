package capture

import (
	"encoding/json"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

type stateRecord struct {
	World     *struct{}                   `json:"World"` // always null: the world is a file of its own
	Time      float64                     `json:"Time"`
	Movers    []motionRecord              `json:"Movers"`
	Lights    []lightRecord               `json:"Lights"`
	Sprites   []spriteRecord              `json:"Sprites"`
	Decals    []decalRecord               `json:"Decals"`
	Materials []materialRecord            `json:"Materials"`
	Rooms     map[world.RoomID]roomRecord `json:"Rooms"`
	LastKey   world.Key                   `json:"LastKey"`
}

func newStateRecord(v world.State) stateRecord {
	return stateRecord{
		Time:      v.Time,
		Movers:    convertSlice(v.Movers, newMotionRecord),
		Lights:    convertSlice(v.Lights, newLightRecord),
		Sprites:   convertSlice(v.Sprites, newSpriteRecord),
		Decals:    convertSlice(v.Decals, newDecalRecord),
		Materials: convertSlice(v.Materials, newMaterialRecord),
		Rooms:     convertMap(v.Rooms, newRoomRecord),
		LastKey:   v.LastKey,
	}
}

func (r stateRecord) live() world.State {
	return world.State{
		Time:      r.Time,
		Movers:    convertSlice(r.Movers, motionRecord.live),
		Lights:    convertSlice(r.Lights, lightRecord.live),
		Sprites:   convertSlice(r.Sprites, spriteRecord.live),
		Decals:    convertSlice(r.Decals, decalRecord.live),
		Materials: convertSlice(r.Materials, materialRecord.live),
		Rooms:     convertMap(r.Rooms, roomRecord.live),
		LastKey:   r.LastKey,
	}
}

type motionRecord struct {
	Position float64 `json:"Position"`
	Target   float64 `json:"Target"`
	Rate     float64 `json:"Rate"`
}

func newMotionRecord(v world.Motion) motionRecord {
	return motionRecord{Position: v.Position, Target: v.Target, Rate: v.Rate}
}

func (r motionRecord) live() world.Motion {
	return world.Motion{Position: r.Position, Target: r.Target, Rate: r.Rate}
}

type lightRecord struct {
	Key       world.Key     `json:"Key"`
	ID        string        `json:"ID"`
	At        vec3Record    `json:"At"`
	Radius    float64       `json:"Radius"`
	Sun       bool          `json:"Sun,omitzero"`
	Cone      float64       `json:"Cone,omitzero"`
	Yaw       float64       `json:"Yaw,omitzero"`
	Pitch     float64       `json:"Pitch,omitzero"`
	Intensity float64       `json:"Intensity"`
	Color     world.Color   `json:"Color"`
	Shadow    bool          `json:"Shadow"`
	Flicker   flickerRecord `json:"Flicker"`
	Dies      float64       `json:"Dies"`
}

func newLightRecord(v world.Light) lightRecord {
	return lightRecord{
		Key:       v.Key,
		ID:        v.ID,
		At:        vec3Record(v.At),
		Radius:    v.Radius,
		Sun:       v.Sun,
		Cone:      v.Cone,
		Yaw:       v.Yaw,
		Pitch:     v.Pitch,
		Intensity: v.Intensity,
		Color:     v.Color,
		Shadow:    v.Shadow,
		Flicker:   newFlickerRecord(v.Flicker),
		Dies:      v.Dies,
	}
}

func (r lightRecord) live() world.Light {
	return world.Light{
		Key:       r.Key,
		ID:        r.ID,
		At:        world.Vec3(r.At),
		Radius:    r.Radius,
		Sun:       r.Sun,
		Cone:      r.Cone,
		Yaw:       r.Yaw,
		Pitch:     r.Pitch,
		Intensity: r.Intensity,
		Color:     r.Color,
		Shadow:    r.Shadow,
		Flicker:   r.Flicker.live(),
		Dies:      r.Dies,
	}
}

// UnmarshalJSON gives the fields that the file lacks their defaults.
func (r *lightRecord) UnmarshalJSON(data []byte) error {
	type plain lightRecord
	*r = newLightRecord(world.NewLight())
	return json.Unmarshal(data, (*plain)(r))
}

type flickerRecord struct {
	Min  float64    `json:"min"`
	Max  float64    `json:"max"`
	Rate float64    `json:"rate"`
	Seed int        `json:"seed"`
	Wave world.Wave `json:"wave,omitzero"`
	Duty float64    `json:"duty,omitzero"`
}

func newFlickerRecord(v world.Flicker) flickerRecord {
	return flickerRecord{
		Min:  v.Min,
		Max:  v.Max,
		Rate: v.Rate,
		Seed: v.Seed,
		Wave: v.Wave,
		Duty: v.Duty,
	}
}

func (r flickerRecord) live() world.Flicker {
	return world.Flicker{
		Min:  r.Min,
		Max:  r.Max,
		Rate: r.Rate,
		Seed: r.Seed,
		Wave: r.Wave,
		Duty: r.Duty,
	}
}

type spriteRecord struct {
	Key       world.Key        `json:"Key"`
	ID        string           `json:"ID"`
	Source    sourceRecord     `json:"Source"`
	At        vec3Record       `json:"At"`
	Raised    bool             `json:"Raised"`
	Yaw       float64          `json:"Yaw"`
	Tint      world.Color      `json:"Tint"`
	Hidden    bool             `json:"Hidden"`
	NoShadow  bool             `json:"NoShadow,omitzero"`
	Dies      float64          `json:"Dies"`
	Character string           `json:"Character"`
	Motion    string           `json:"Motion"`
	Since     float64          `json:"Since"`
	Scale     float64          `json:"Scale"`
	Material  world.MaterialID `json:"Material"`
	Size      vec2Record       `json:"Size"`
	Pivot     vec2Record       `json:"Pivot"`
	Screen    bool             `json:"Screen"`
	FlipX     bool             `json:"FlipX"`
	FlipY     bool             `json:"FlipY"`
	Opacity   float64          `json:"Opacity"`
	NoDepth   bool             `json:"NoDepth"`
	Flipbook  flipbookRecord   `json:"Flipbook"`
}

func newSpriteRecord(v world.Sprite) spriteRecord {
	return spriteRecord{
		Key:       v.Key,
		ID:        v.ID,
		Source:    sourceRecord(v.Source),
		At:        vec3Record(v.At),
		Raised:    v.Raised,
		Yaw:       v.Yaw,
		Tint:      v.Tint,
		Hidden:    v.Hidden,
		NoShadow:  v.NoShadow,
		Dies:      v.Dies,
		Character: v.Character,
		Motion:    v.Motion,
		Since:     v.Since,
		Scale:     v.Scale,
		Material:  v.Material,
		Size:      vec2Record(v.Size),
		Pivot:     vec2Record(v.Pivot),
		Screen:    v.Screen,
		FlipX:     v.FlipX,
		FlipY:     v.FlipY,
		Opacity:   v.Opacity,
		NoDepth:   v.NoDepth,
		Flipbook:  newFlipbookRecord(v.Flipbook),
	}
}

func (r spriteRecord) live() world.Sprite {
	return world.Sprite{
		Key:       r.Key,
		ID:        r.ID,
		Source:    jsonc.Source(r.Source),
		At:        world.Vec3(r.At),
		Raised:    r.Raised,
		Yaw:       r.Yaw,
		Tint:      r.Tint,
		Hidden:    r.Hidden,
		NoShadow:  r.NoShadow,
		Dies:      r.Dies,
		Character: r.Character,
		Motion:    r.Motion,
		Since:     r.Since,
		Scale:     r.Scale,
		Material:  r.Material,
		Size:      world.Vec2(r.Size),
		Pivot:     world.Vec2(r.Pivot),
		Screen:    r.Screen,
		FlipX:     r.FlipX,
		FlipY:     r.FlipY,
		Opacity:   r.Opacity,
		NoDepth:   r.NoDepth,
		Flipbook:  r.Flipbook.live(),
	}
}

// UnmarshalJSON gives the fields that the file lacks their defaults.
func (r *spriteRecord) UnmarshalJSON(data []byte) error {
	type plain spriteRecord
	*r = newSpriteRecord(world.NewSprite())
	return json.Unmarshal(data, (*plain)(r))
}

type flipbookRecord struct {
	Sheet   string         `json:"Sheet"`
	Columns int            `json:"Columns"`
	Rows    int            `json:"Rows"`
	Part    [4]float64     `json:"Part"`
	Frame   int            `json:"Frame"`
	Clip    frameRunRecord `json:"Clip"`
	Playing bool           `json:"Playing"`
	Pivots  int            `json:"Pivots,omitzero"`
}

func newFlipbookRecord(v world.Flipbook) flipbookRecord {
	return flipbookRecord{
		Sheet:   v.Sheet,
		Columns: v.Columns,
		Rows:    v.Rows,
		Part:    v.Part,
		Frame:   v.Frame,
		Clip:    newFrameRunRecord(v.Clip),
		Playing: v.Playing,
		Pivots:  int(v.Pivots),
	}
}

func (r flipbookRecord) live() world.Flipbook {
	return world.Flipbook{
		Sheet:   r.Sheet,
		Columns: r.Columns,
		Rows:    r.Rows,
		Part:    r.Part,
		Frame:   r.Frame,
		Clip:    r.Clip.live(),
		Playing: r.Playing,
		Pivots:  world.PivotSource(r.Pivots),
	}
}

type frameRunRecord struct {
	Tag  string  `json:"Tag"`
	From int     `json:"From"`
	To   int     `json:"To"`
	FPS  float64 `json:"FPS"`
	Once bool    `json:"Once"`
}

func newFrameRunRecord(v world.FrameRun) frameRunRecord {
	return frameRunRecord{
		Tag:  v.Tag,
		From: v.From,
		To:   v.To,
		FPS:  v.FPS,
		Once: v.Once,
	}
}

func (r frameRunRecord) live() world.FrameRun {
	return world.FrameRun{
		Tag:  r.Tag,
		From: r.From,
		To:   r.To,
		FPS:  r.FPS,
		Once: r.Once,
	}
}

type decalRecord struct {
	Key      world.Key        `json:"Key"`
	ID       string           `json:"ID"`
	Surface  world.SurfaceID  `json:"Surface"`
	U        float64          `json:"U"`
	V        float64          `json:"V"`
	Size     vec2Record       `json:"Size"`
	Angle    float64          `json:"Angle"`
	Material world.MaterialID `json:"Material"`
	Tint     world.Color      `json:"Tint"`
	Dies     float64          `json:"Dies"`
}

func newDecalRecord(v world.Decal) decalRecord {
	return decalRecord{
		Key:      v.Key,
		ID:       v.ID,
		Surface:  v.Surface,
		U:        v.U,
		V:        v.V,
		Size:     vec2Record(v.Size),
		Angle:    v.Angle,
		Material: v.Material,
		Tint:     v.Tint,
		Dies:     v.Dies,
	}
}

func (r decalRecord) live() world.Decal {
	return world.Decal{
		Key:      r.Key,
		ID:       r.ID,
		Surface:  r.Surface,
		U:        r.U,
		V:        r.V,
		Size:     world.Vec2(r.Size),
		Angle:    r.Angle,
		Material: r.Material,
		Tint:     r.Tint,
		Dies:     r.Dies,
	}
}

type materialRecord struct {
	Name     string       `json:"Name"`
	Source   sourceRecord `json:"Source"`
	Albedo   string       `json:"Albedo"`
	Normal   string       `json:"Normal"`
	Emissive string       `json:"Emissive"`
	Color    world.Color  `json:"Color"`
	Glow     world.Color  `json:"Glow"`
	Strength float64      `json:"Strength"`
	Size     vec2Record   `json:"Size"`
	Scroll   vec2Record   `json:"Scroll,omitzero"`
	Blend    world.Blend  `json:"Blend"`
	Opacity  float64      `json:"Opacity"`
	Cutoff   float64      `json:"Cutoff"`
	Nearest  bool         `json:"Nearest"`
	NoShadow bool         `json:"NoShadow,omitzero"`
	Next     string       `json:"Next"`
	Seconds  float64      `json:"Seconds"`
}

func newMaterialRecord(v world.Material) materialRecord {
	return materialRecord{
		Name:     v.Name,
		Source:   sourceRecord(v.Source),
		Albedo:   v.Albedo,
		Normal:   v.Normal,
		Emissive: v.Emissive,
		Color:    v.Color,
		Glow:     v.Glow,
		Strength: v.Strength,
		Size:     vec2Record(v.Size),
		Scroll:   vec2Record(v.Scroll),
		Blend:    v.Blend,
		Opacity:  v.Opacity,
		Cutoff:   v.Cutoff,
		Nearest:  v.Nearest,
		NoShadow: v.NoShadow,
		Next:     v.Next,
		Seconds:  v.Seconds,
	}
}

func (r materialRecord) live() world.Material {
	return world.Material{
		Name:     r.Name,
		Source:   jsonc.Source(r.Source),
		Albedo:   r.Albedo,
		Normal:   r.Normal,
		Emissive: r.Emissive,
		Color:    r.Color,
		Glow:     r.Glow,
		Strength: r.Strength,
		Size:     world.Vec2(r.Size),
		Scroll:   world.Vec2(r.Scroll),
		Blend:    r.Blend,
		Opacity:  r.Opacity,
		Cutoff:   r.Cutoff,
		Nearest:  r.Nearest,
		NoShadow: r.NoShadow,
		Next:     r.Next,
		Seconds:  r.Seconds,
	}
}

// UnmarshalJSON gives the fields that the file lacks their defaults.
func (r *materialRecord) UnmarshalJSON(data []byte) error {
	type plain materialRecord
	*r = newMaterialRecord(world.NewMaterial(""))
	return json.Unmarshal(data, (*plain)(r))
}

type roomRecord struct {
	ID    string          `json:"ID"`
	Light lightSpecRecord `json:"Light"`
	Fog   fogSpecRecord   `json:"Fog"`
}

func newRoomRecord(v world.Room) roomRecord {
	return roomRecord{ID: v.ID, Light: newLightSpecRecord(v.Light), Fog: newFogSpecRecord(v.Fog)}
}

func (r roomRecord) live() world.Room {
	return world.Room{ID: r.ID, Light: r.Light.live(), Fog: r.Fog.live()}
}

type lightSpecRecord struct {
	Level   *float64           `json:"level"`
	Color   *world.Color       `json:"color"`
	Flicker *flickerSpecRecord `json:"flicker"`
}

func newLightSpecRecord(v world.LightSpec) lightSpecRecord {
	return lightSpecRecord{
		Level:   v.Level,
		Color:   v.Color,
		Flicker: convertPointer(v.Flicker, newFlickerSpecRecord),
	}
}

func (r lightSpecRecord) live() world.LightSpec {
	return world.LightSpec{
		Level:   r.Level,
		Color:   r.Color,
		Flicker: convertPointer(r.Flicker, flickerSpecRecord.live),
	}
}

type flickerSpecRecord struct {
	Wave world.Wave `json:"wave"`
	Min  *float64   `json:"min"`
	Max  *float64   `json:"max"`
	Rate *float64   `json:"rate"`
	Duty float64    `json:"duty"`
	Seed int        `json:"seed"`
}

func newFlickerSpecRecord(v world.FlickerSpec) flickerSpecRecord {
	return flickerSpecRecord{
		Wave: v.Wave,
		Min:  v.Min,
		Max:  v.Max,
		Rate: v.Rate,
		Duty: v.Duty,
		Seed: v.Seed,
	}
}

func (r flickerSpecRecord) live() world.FlickerSpec {
	return world.FlickerSpec{
		Wave: r.Wave,
		Min:  r.Min,
		Max:  r.Max,
		Rate: r.Rate,
		Duty: r.Duty,
		Seed: r.Seed,
	}
}

type fogSpecRecord struct {
	Color   *world.Color `json:"color"`
	Density *float64     `json:"density"`
	Start   *float64     `json:"start"`
}

func newFogSpecRecord(v world.FogSpec) fogSpecRecord {
	return fogSpecRecord{Color: v.Color, Density: v.Density, Start: v.Start}
}

func (r fogSpecRecord) live() world.FogSpec {
	return world.FogSpec{Color: r.Color, Density: r.Density, Start: r.Start}
}
