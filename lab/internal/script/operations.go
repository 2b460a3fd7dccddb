package script

import (
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// An operation is what one call from the prelude does.
type operation struct {
	do handler
	// amidEdits says that it allows for unfinished edits, or looks at no sprite and draws nothing.
	amidEdits bool
}

type handler func(call) (any, error)

// with makes a handler of a function that takes its arguments as a struct.
func with[Args any](do func(c call, args Args) (any, error)) handler {
	return func(c call) (any, error) {
		var args Args
		if err := c.decode(c.args, &args); err != nil {
			return nil, err
		}
		return do(c, args)
	}
}

const amidEdits, afterEdits = true, false

// operations has every operation, by the name that the prelude uses.
var operations = map[string]operation{
	// $(…)
	"select": {with(opSelect), amidEdits},
	"create": {with(opCreate), amidEdits},
	"remove": {with(opRemove), amidEdits},
	"exists": {with(opExists), amidEdits},
	"set":    {with(opSet), amidEdits},
	"info":   {with(opInfo), amidEdits},
	"move":   {with(opMove), amidEdits},

	// $.re2dWorld
	"load":      {with(opLoad), afterEdits},
	"worldInfo": {opWorldInfo, afterEdits},
	"camera":    {opCamera, amidEdits},
	"orbit":     {opOrbit, afterEdits},
	"lighting":  {editSettings(world.KindLighting), amidEdits},
	"post":      {editSettings(world.KindPost), amidEdits},
	"preset":    {with(opPreset), afterEdits},
	"material":  {with(opMaterial), amidEdits},
	"room":      {with(opRoom), amidEdits},

	// $.input, $.window, $.time and console
	"key":      {with(opKey), amidEdits},
	"text":     {opText, amidEdits},
	"mouse":    {opMouse, amidEdits},
	"controls": {with(opControls), afterEdits},
	"walker":   {opWalker, amidEdits},
	"window":   {with(opWindow), amidEdits},
	"time":     {opTime, amidEdits},
	"log":      {with(opLog), amidEdits},

	// $.world
	"cellAt":    {with(opCellAt), amidEdits},
	"spanAt":    {with(opSpanAt), amidEdits},
	"lightAt":   {with(opLightAt), amidEdits},
	"surfaceAt": {with(opSurfaceAt), amidEdits},
	"raycast":   {with(opRaycast), amidEdits},
	"blocked":   {with(opBlocked), amidEdits},

	// $.re2dWorld.debug
	"view":        {with(opView), afterEdits},
	"parameter":   {with(opParameter), amidEdits},
	"plot":        {with(opPlot), amidEdits},
	"counters":    {opCounters, afterEdits},
	"renderStats": {opRenderStats, afterEdits},
	"visibility":  {opVisibility, afterEdits},
	"culling":     {switchOff(func(s *renderer.Settings) *bool { return &s.NoCulling }), afterEdits},
	"caching":     {switchOff(func(s *renderer.Settings) *bool { return &s.NoCache }), afterEdits},
	"freeze":      {with(opFreeze), afterEdits},
	"explain":     {with(opExplain), afterEdits},
	"valueAt":     {with(opValueAt), afterEdits},
	"whyHidden":   {with(opWhyHidden), afterEdits},
	"whyUnlit":    {with(opWhyUnlit), afterEdits},

	// $.layers
	"layers.load":       {with(opLoadLayers), afterEdits},
	"layers.create":     {with(opCreateLayers), afterEdits},
	"layers.unload":     {with(opUnloadLayers), afterEdits},
	"layers.show":       {with(opShowLayers), afterEdits},
	"layers.info":       {opLayersInfo, afterEdits},
	"layers.camera":     {opScrollCamera, amidEdits},
	"layers.view":       {opScrollView, afterEdits},
	"layers.fade":       {opFade, afterEdits},
	"layers.scene":      {with(opScene), afterEdits},
	"layers.objects":    {with(opObjects), afterEdits},
	"layers.layer":      {with(opLayer), amidEdits},
	"layers.read":       {with(opReadTiles), amidEdits},
	"layers.write":      {with(opWriteTiles), amidEdits},
	"layers.sprite":     {createLayerSprite(scroll.Layers - 1), amidEdits},
	"layers.hud":        {createLayerSprite(scroll.HUD), amidEdits},
	"layers.set":        {opSetLayerSprite, amidEdits},
	"layers.spriteInfo": {with(opLayerSpriteInfo), amidEdits},
	"layers.remove":     {with(opRemoveLayerSprite), amidEdits},
}
