package gym

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

// The protocol, which docs/gym.md describes. All numbers are little-endian.
const (
	version = 1

	stepRequest    = 'S' // then an int64 seed for each sea, then an int64 action for each
	saveRequest    = 'R' // then a uint32 sea, a uint32 length and a path
	pictureRequest = 'P' // then a uint32 sea

	// In place of a seed:
	playAction = -1
	leaveAlone = -2

	done    = 0 // a reply starts with this or refused, and the length of the rest, as uint32
	refused = 1

	replyHeadBytes = 8
	maxPathBytes   = 4096

	pictureColumns, pictureRows = 120, 31 // the standard sea, and the status row
)

// refusal is an error of one request, after which the next can be served.
type refusal struct{ error }

type server struct {
	config   *Config
	in       *bufio.Reader
	episodes []*episode // by sea; nil until it is given a seed
	observer observer
	camera   export.Camera

	seeds, actions []int64 // of the last step, by sea
	reply          []byte  // with room for its head
}

// Serve answers requests until its input ends.
func Serve(config *Config, in io.Reader, out io.Writer) error {
	s := &server{
		config: config, in: bufio.NewReader(in), episodes: make([]*episode, config.Seas),
		seeds: make([]int64, config.Seas), actions: make([]int64, config.Seas), reply: make([]byte, replyHeadBytes),
	}
	s.putInts(version, observationSize, config.actions())
	if err := s.send(out, done); err != nil {
		return err
	}
	for {
		if _, err := s.in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		status, err := uint32(done), s.answer()
		if reason, ok := errors.AsType[refusal](err); ok {
			status, s.reply = refused, append(s.reply, reason.Error()...)
		} else if err != nil {
			return fmt.Errorf("cannot read a request: %w", err)
		}
		if err := s.send(out, status); err != nil {
			return err
		}
	}
}

// send writes the reply at one go, which wakes the learner only once, and starts the next.
func (s *server) send(out io.Writer, status uint32) error {
	binary.LittleEndian.PutUint32(s.reply, status)
	binary.LittleEndian.PutUint32(s.reply[4:], uint32(len(s.reply)-replyHeadBytes))
	_, err := out.Write(s.reply)
	s.reply = s.reply[:replyHeadBytes]
	return err
}

func (s *server) answer() error {
	switch kind, err := s.in.ReadByte(); {
	case err != nil:
		return err
	case kind == stepRequest:
		return s.step()
	case kind == saveRequest:
		return s.save()
	case kind == pictureRequest:
		return s.picture()
	default:
		return fmt.Errorf("none starts with %q", kind)
	}
}

// step starts a new episode on each sea that is given a seed, and plays the actions on the others.
func (s *server) step() error {
	if err := s.read(s.seeds); err != nil {
		return err
	}
	if err := s.read(s.actions); err != nil {
		return err
	}
	// Nothing is played until all is known to be right, so a refusal changes no sea.
	started := map[int]*episode{}
	for sea, seed := range s.seeds {
		a := s.actions[sea]
		var err error
		switch {
		case seed < leaveAlone || seed > cli.MaxSeed:
			err = fmt.Errorf("a seed must be from 0 to %d, not %d", uint64(cli.MaxSeed), seed)
		case a < 0 || a >= int64(s.config.actions()):
			err = fmt.Errorf("an action must be from 0 to %d, not %d", s.config.actions()-1, a)
		case seed >= 0:
			started[sea], err = newEpisode(s.config, uint64(seed))
		case s.episodes[sea] == nil:
			err = errors.New("it must be reset first")
		}
		if err != nil {
			return refusal{fmt.Errorf("sea %d: %w", sea, err)}
		}
	}
	for sea, seed := range s.seeds {
		if seed >= 0 {
			s.episodes[sea] = started[sea]
		} else if seed == playAction {
			s.episodes[sea].step(action(s.actions[sea]))
		}
		s.putRecord(s.episodes[sea])
	}
	return nil
}

func (s *server) read(numbers any) error { return binary.Read(s.in, binary.LittleEndian, numbers) }

// putRecord adds a sea to the reply: its observation as float32, then five int32.
func (s *server) putRecord(e *episode) {
	view, reply := e.round.Visible(), s.reply
	for _, x := range s.observer.observe(view) { // binary.Append would cost a tenth of the whole step
		reply = binary.LittleEndian.AppendUint32(reply, math.Float32bits(x))
	}
	s.reply = reply

	own, over := &view.Boats[learner], 0
	if view.Over() || own.Out {
		over = 1
	}
	total, _ := view.Totals()
	s.putInts(e.reward(view), over, own.Score, total-own.Score, own.Delivered)
}

func (s *server) putInts(numbers ...int) {
	for _, n := range numbers {
		s.reply = binary.LittleEndian.AppendUint32(s.reply, uint32(n))
	}
}

// picture replies with a width and a height, and then the red, green and blue of each dot, row by row.
func (s *server) picture() error {
	var sea uint32
	if err := s.read(&sea); err != nil {
		return err
	}
	if sea >= uint32(len(s.episodes)) || s.episodes[sea] == nil {
		return refusal{fmt.Errorf("sea %d must be reset first", sea)}
	}
	options := render.Options{Cell: s.camera.Cell()}
	copy(options.Names[:], s.config.names())
	g := grid.New(pictureColumns, pictureRows)
	render.Draw(g, s.episodes[sea].round.View(), options)
	photo := s.camera.Shoot(g)
	s.putInts(photo.Rect.Dx(), photo.Rect.Dy())
	for dot := range slices.Chunk(photo.Pix, 4) {
		s.reply = append(s.reply, dot[:3]...)
	}
	return nil
}

func (s *server) save() error {
	var head struct{ Sea, PathBytes uint32 }
	if err := s.read(&head); err != nil {
		return err
	}
	if head.PathBytes > maxPathBytes {
		if _, err := io.CopyN(io.Discard, s.in, int64(head.PathBytes)); err != nil {
			return err
		}
		return refusal{fmt.Errorf("a path has at most %d bytes", maxPathBytes)}
	}
	path := make([]byte, head.PathBytes)
	if _, err := io.ReadFull(s.in, path); err != nil {
		return err
	}
	if head.Sea >= uint32(len(s.episodes)) || s.episodes[head.Sea] == nil || len(s.episodes[head.Sea].actions) == 0 {
		return refusal{fmt.Errorf("sea %d has no step to save", head.Sea)}
	}
	if err := s.episodes[head.Sea].save(string(path)); err != nil {
		return refusal{err}
	}
	return nil
}
