package model

// CopyCells makes a board that follows no grid. The rules must need nothing of it but its cells.
func (b *Board) CopyCells(from *Board) {
	b.Shape, b.Cells = from.Shape, append(b.Cells[:0], from.Cells...)
	b.restart()
}
