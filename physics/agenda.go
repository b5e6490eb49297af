package physics

// impact is a contact foreseen for this step. It happens unless one of the
// two changes course first.
type impact struct {
	seconds          float64 // into the step
	a, b             ID
	courseA, courseB uint32
}

// before orders impacts by time and then by ID, so that the order in which
// they were found never matters.
func (i impact) before(j impact) bool {
	if i.seconds != j.seconds {
		return i.seconds < j.seconds
	}
	if i.a != j.a {
		return i.a < j.a
	}
	return i.b < j.b
}

// agenda is a binary heap with the earliest impact first.
// (container/heap would allocate for every impact.)
type agenda []impact

func (a *agenda) push(i impact) {
	heap := append(*a, i)
	for child := len(heap) - 1; child > 0; {
		parent := (child - 1) / 2
		if !heap[child].before(heap[parent]) {
			break
		}
		heap[child], heap[parent] = heap[parent], heap[child]
		child = parent
	}
	*a = heap
}

func (a *agenda) pop() impact {
	first, last := (*a)[0], len(*a)-1
	(*a)[0] = (*a)[last]
	heap := (*a)[:last]
	for parent, child := 0, 1; child < last; parent, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[parent]) {
			break
		}
		heap[child], heap[parent] = heap[parent], heap[child]
	}
	*a = heap
	return first
}
