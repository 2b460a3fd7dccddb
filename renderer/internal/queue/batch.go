package queue

import "re2dlab/renderer/internal/lightlist"

// A Batch is what one draw call draws. Those below Sky are opaque surfaces: see [Solid].
type Batch uint8

// Features are what an opaque surface's material needs of its program.
type Features uint8

// The features.
const (
	Nearest Features = 1 << iota
	Emissive
	Bumpy
	// FeatureSets is the number of their combinations.
	FeatureSets
)

// The batches after the opaque ones, in the order of drawing. From Figures on they use the streamed geometry.
const (
	Sky Batch = Batch(FeatureSets)*Batch(lightlist.Needs) + iota
	Masked
	General // masked, with a normal map or emissive
	Figures
	Billboards
	BumpyBillboards // with a normal map
	Decals
	Blended
	// Batches is their number.
	Batches
)

// Solid returns the batch of an opaque surface.
func Solid(features Features, need lightlist.Need) Batch {
	return Batch(need)*Batch(FeatureSets) + Batch(features)
}

// Solid is the reverse of the function of that name.
func (b Batch) Solid() (Features, lightlist.Need) {
	return Features(b) % FeatureSets, lightlist.Need(Features(b) / FeatureSets)
}
