package site

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/castaways/castaways/cmd/internal/film/export"
)

// animationVersion is part of each animation's name. Raise it when older ones would look wrong in player.js.
const animationVersion = 2

// pngEnd is the last chunk of every PNG file.
const pngEnd = "IEND\xae\x42\x60\x82"

var spritePath = regexp.MustCompile(spritesFolder + `/[0-9a-f]{16}\.png`)

// publishAnimation writes a replay's pictures as a script, which is called an animation. It is
// named after the contents of the replay, so one that is there is up to date.
func (p *publisher) publishAnimation(ctx context.Context, replay string) (path string, err error) {
	file, err := os.Open(replay)
	if err != nil {
		return "", unplayable{err}
	}
	defer file.Close()
	digest := sha256.New()
	fmt.Fprintln(digest, animationVersion, p.Notes)
	if _, err := io.Copy(digest, file); err != nil {
		return "", unplayable{err}
	}
	path = fmt.Sprintf("%s/%.10x.js", animationsFolder, digest.Sum(nil))
	return path, p.once(path, func() error { return p.drawAnimation(ctx, replay, path) })
}

func (p *publisher) drawAnimation(ctx context.Context, replay, path string) error {
	if p.keepAnimation(path) {
		p.kept.Add(1)
		return nil
	}
	shown, options, err := p.Open(ctx, replay)
	if err != nil {
		return unplayable{err}
	}
	clip := export.Whole(shown, options)
	clip.Notes, clip.Ending = p.Notes, export.AsItEnds
	animation, err := clip.Animation(ctx, &p.sprites)
	if err != nil {
		return err
	}
	p.drawn.Add(1)
	return p.folder.write(path, animation)
}

// keepAnimation keeps an animation and its sprites, if all are there and whole.
func (p *publisher) keepAnimation(path string) bool {
	script, err := os.ReadFile(p.folder.locate(path))
	for _, sprite := range spritePath.FindAll(script, -1) {
		if _, wanted := p.folder.wanted.Load(string(sprite)); !wanted && !p.folder.keepWhole(string(sprite), pngEnd) {
			return false
		}
	}
	return err == nil && p.folder.keepWhole(path, export.AnimationEnd)
}

// publishSprite names an image after its contents, so all replays that show it share one file.
func (p *publisher) publishSprite(file []byte) (address string, err error) {
	path := fmt.Sprintf("%s/%.8x.png", spritesFolder, sha256.Sum256(file))
	return "../" + path, p.once(path, func() error { return p.folder.write(path, file) })
}

func (p *publisher) once(path string, create func() error) error {
	made, _ := p.made.LoadOrStore(path, sync.OnceValue(create))
	return made.(func() error)()
}
