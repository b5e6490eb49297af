package kitty

import (
	"image"
	"reflect"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// The most that a terminal is made to hold. At four bytes a pixel it is 256 MB; kitty and Ghostty allow 320.
const (
	MaxImages = 2048
	MaxPixels = 64_000_000
)

// maxUploadBytes is how much a frame uploads. The rest waits, so that a slow link is noticed in between.
const maxUploadBytes = 64 << 10

// Options join a Stage to its terminal. Any goroutine may call the functions.
type Options struct {
	Cache *Cache
	Guest bool         // limit how much painting it may cause
	Page  bool         // write in the dialect of a web page
	Go    func(func()) // starts a goroutine
	Wake  func()       // asks for Show to be called again
	Fail  func()       // says that the images are past a limit, and should be given up
}

// Stage is the images in one terminal. Its methods are for one goroutine at a time.
type Stage struct {
	options Options
	dialect dialect
	cell    image.Point
	frame   int

	held    map[grid.Image]*held
	pixels  int            // of all that are held
	freeIDs []int          // of images that were freed, to be used again
	onShow  []*held        // those with placements
	late    []reflect.Type // of the images that this frame goes without
	layers  []*held        // the image of each of this frame's layers, or nil; finding one is a frame's main cost
	pieces  []grid.Piece   // of this frame, kept only for their memory

	orders   map[grid.Image]*order
	painters chan struct{} // has a token for each order that is being filled
	budget   budget
}

// held is an image in the terminal.
type held struct {
	image      grid.Image
	id         int
	bounds     image.Rectangle
	wantedIn   int // the latest frame that had it
	onShow     bool
	placements []placement
}

// NewStage returns the stage of a terminal that holds no images.
func NewStage(options Options) *Stage {
	s := &Stage{
		options: options, dialect: standard{}, held: map[grid.Image]*held{}, orders: map[grid.Image]*order{},
		painters: make(chan struct{}, maxOwnPainters),
	}
	if options.Page {
		s.dialect = brief{}
	}
	return s
}

// Show returns the commands that bring the terminal up to a layout, in cells of a size in pixels. The uploads
// go first, and the moves belong with the frame's text. With no images or no size, the terminal is cleared.
func (s *Stage) Show(layout grid.Layout, cell image.Point) (uploads, moves []byte) {
	if cell != s.cell || layout.IsEmpty() {
		uploads, s.cell = s.Clear(), cell
	}
	if cell == (image.Point{}) || layout.IsEmpty() {
		return uploads, nil
	}
	s.frame++
	uploads = append(uploads, s.dialect.pack(s.appendMissing(nil, layout))...)
	return uploads, s.dialect.pack(s.arrange(layout))
}

// boundsOf is empty for an image that the terminal lacks, which leaves it out of the frame.
func (s *Stage) boundsOf(layer int) image.Rectangle {
	if h := s.layers[layer]; h != nil {
		return h.bounds
	}
	return image.Rectangle{}
}

// Clear returns the commands that leave no image in the terminal.
func (s *Stage) Clear() (out []byte) {
	s.setOrders(nil)
	if len(s.held) == 0 {
		return nil
	}
	out = s.dialect.appendRemoveAll(out)
	for _, h := range s.held {
		out = s.appendFreed(out, h)
	}
	s.onShow, s.freeIDs = nil, nil
	return s.dialect.pack(out)
}

// appendMissing uploads what the terminal lacks, as far as it is painted in time, and notes what is late.
func (s *Stage) appendMissing(out []byte, layout grid.Layout) []byte {
	var missing []grid.Image
	s.layers = s.layers[:0]
	for _, picture := range layout.Images() {
		h := s.held[picture]
		if s.layers = append(s.layers, h); h != nil {
			h.wantedIn = s.frame
		} else if !slices.Contains(missing, picture) {
			missing = append(missing, picture)
		}
	}
	s.setOrders(missing)
	s.late = s.late[:0]
	for _, picture := range missing {
		o := s.orders[picture]
		isReady := o.await()
		if isReady && len(out) < maxUploadBytes {
			delete(s.orders, picture)
			out = s.appendHeld(out, picture, o.sprite)
			continue
		}
		s.late = append(s.late, reflect.TypeOf(picture))
		if isReady { // it goes with the next frame, so there must be one
			s.options.Wake()
		}
	}
	for layer, picture := range layout.Images() {
		if s.layers[layer] == nil {
			s.layers[layer] = s.held[picture]
		}
	}
	return out
}

// appendHeld uploads an image, in place of those that have gone unused for longest if there is no room.
func (s *Stage) appendHeld(out []byte, picture grid.Image, painted sprite) []byte {
	for len(s.held) == MaxImages || s.pixels+pixelsOf(painted.bounds) > MaxPixels {
		oldest := s.longestUnused()
		if oldest == nil {
			s.options.Fail()
			return out
		}
		out = s.appendFreed(out, oldest)
	}
	h := &held{image: picture, id: len(s.held) + 1, bounds: painted.bounds, wantedIn: s.frame}
	if last := len(s.freeIDs) - 1; last >= 0 {
		h.id, s.freeIDs = s.freeIDs[last], s.freeIDs[:last]
	}
	s.held[picture] = h
	s.pixels += pixelsOf(h.bounds)
	if h.bounds.Empty() {
		return out
	}
	return s.dialect.appendUpload(out, h.id, painted.data)
}

func (s *Stage) longestUnused() (oldest *held) {
	for _, h := range s.held {
		if !h.onShow && h.wantedIn < s.frame && (oldest == nil || h.wantedIn < oldest.wantedIn) {
			oldest = h
		}
	}
	return oldest
}

func (s *Stage) appendFreed(out []byte, h *held) []byte {
	delete(s.held, h.image)
	s.pixels -= pixelsOf(h.bounds)
	s.freeIDs = append(s.freeIDs, h.id)
	return s.dialect.appendFree(out, h.id)
}
