//go:build cgo

package panels

func init() {
	register(func(b *workbench) {
		b.plan.Register()
		b.onScene(b.plan.Reset)
	})
}
