package dice

// IntN rolls one die with n sides, to choose among n things, and returns a number from 0 to below n.
// The roller must not be one for dice rolled by hand, as that can run out.
func (r *Roller) IntN(n int) int {
	face, _ := r.Total(FromNode(&Dice{Count: &Const{Value: Int(1)}, Sides: &Const{Value: Int(n)}})) // one random die cannot fail
	return int(face.Int64()) - 1
}
