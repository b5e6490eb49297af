package kitty

import (
	"image"
	"image/png"
	"sync"

	"github.com/castaways/castaways/render/grid"
)

const (
	// A Cache keeps two generations of at most this size, and drops the older when the newer is full.
	generationBytes = 32 << 20
	entryBytes      = 256 // what an entry takes besides its data
	// maxPainters bounds the memory that paintings under way take, however many terminals want them.
	maxPainters = 8
)

// Cache keeps images ready to upload, so that terminals with one size of cell paint each once between them.
// The zero Cache is ready.
type Cache struct {
	mutex        sync.Mutex
	newer, older map[cacheKey]*entry
	newerBytes   int
	painters     chan struct{} // has a token for each painting under way
	buffers      buffers
}

type cacheKey struct {
	image   grid.Image
	cell    image.Point
	dialect dialect
}

type entry struct {
	once sync.Once
	sprite
}

// sprite is a painted image. An empty one shows nothing.
type sprite struct {
	bounds image.Rectangle
	data   []byte // as it is uploaded
}

// get returns a sprite, and whether this call had to paint it.
func (c *Cache) get(key cacheKey) (found sprite, painted bool) {
	e, isNewer := c.entry(key)
	e.once.Do(func() { e.sprite, painted = c.paint(key), true })
	if !isNewer {
		c.count(entryBytes + len(e.data))
	}
	return e.sprite, painted
}

// entry puts a key in the newer generation, and reports whether it was there already.
func (c *Cache) entry(key cacheKey) (e *entry, isNewer bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.newer == nil {
		c.newer, c.painters = map[cacheKey]*entry{}, make(chan struct{}, maxPainters)
	}
	if e, isNewer = c.newer[key]; !isNewer {
		if e = c.older[key]; e == nil {
			e = new(entry)
		}
		c.newer[key] = e
	}
	return e, isNewer
}

func (c *Cache) count(bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.newerBytes += bytes; c.newerBytes > generationBytes {
		c.older, c.newer, c.newerBytes = c.newer, map[cacheKey]*entry{}, 0
	}
}

func (c *Cache) paint(key cacheKey) sprite {
	c.painters <- struct{}{}
	defer func() { <-c.painters }()
	pixels := key.image.Paint(key.cell)
	data, err := key.dialect.encode(pixels, png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &c.buffers})
	if err != nil {
		return sprite{} // it has no pixels
	}
	return sprite{pixels.Bounds(), data}
}

// buffers is a [png.EncoderBufferPool]. A new compressor costs more than a small sprite does.
type buffers struct{ pool sync.Pool }

func (b *buffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *buffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }
