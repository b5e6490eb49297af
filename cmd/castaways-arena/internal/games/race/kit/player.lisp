;;; A starter driver for the vector race. It finishes, with much time to gain.
;;;
;;; Ideas: raise *top-speed*, look more than one move ahead, block the rival.
;;; Print what you like to debug: the viewer shows it, turn by turn. To play a
;;; recorded race again with no time limit:
;;;   castaways-arena rerun lost.replay --seat 1 player.lisp
;;;
;;; Cells, velocities and accelerations are lists (X Y). A car's state is
;;; (QUADRANTS DAMAGE CELL VELOCITY), and its cell is (0 0) while it is off the
;;; track. The track is a package with (dentro cell), (linha) and (limite).

(defpackage :starter (:use :common-lisp) (:export #:pos-acel))
(in-package :starter)

(defparameter *top-speed* 3 "Cells a move, along either axis.")
(defparameter *steps* '((-1 -1) (-1 0) (-1 1) (0 -1) (0 0) (0 1) (1 -1) (1 0) (1 1))
  "The legal accelerations.")

(defvar *dentro* nil "The track's test for road.")
(defvar *to-go* (make-hash-table :test #'equal) "Steps left to the finish, by (QUADRANTS X Y).")

(defun add (a b) (mapcar #'+ a b))

(defun quadrant (cell)
  (let ((x (first cell)) (y (second cell)))
    (cond ((and (> x 0) (>= y 0)) 0)
          ((and (<= x 0) (> y 0)) 1)
          ((and (< x 0) (<= y 0)) 2)
          (t 3))))

(defun progress (here there)
  "Quadrants gained by a move: 1, 0 or -1. Four make a lap."
  (1- (mod (- (quadrant there) (quadrant here) -1) 4)))

(defun step-back (place)
  "Adds to *to-go* the new places that are one step before PLACE, and returns them."
  (loop for step in *steps*
        for before = (add (rest place) step)
        for quadrants = (and (funcall *dentro* before) (- (first place) (progress before (rest place))))
        for earlier = (cons quadrants before)
        when (and quadrants (<= 0 quadrants 4) (not (gethash earlier *to-go*)))
          do (setf (gethash earlier *to-go*) (if (= quadrants 4) 0 (1+ (gethash place *to-go*))))
          and collect earlier))

(defun walk-back (line)
  (let ((places (mapcar (lambda (cell) (cons 4 cell)) line)))
    (dolist (place places)
      (setf (gethash place *to-go*) 0))
    (loop while places
          do (setf places (mapcan #'step-back places)))))

(defun can-stop (cell velocity)
  "Whether a car that brakes hard from here stays on the road."
  (and (funcall *dentro* cell)
       (or (equal velocity '(0 0))
           (let ((slower (mapcar (lambda (v) (- v (signum v))) velocity)))
             (can-stop (add cell slower) slower)))))

(defun cost (mine rival acceleration)
  (let* ((velocity (add (fourth mine) acceleration))
         (target (add (third mine) velocity))
         (quadrants (+ (first mine) (progress (third mine) target))))
    (cond ((equal target (third rival)) 3000000)
          ((some (lambda (v) (> (abs v) *top-speed*)) velocity) 2000000)
          ((not (can-stop target velocity)) 2000000)
          (t (gethash (cons quadrants target) *to-go* 1000000)))))

(defun pos-acel (track mine rival)
  "Returns a cell of the line on the first call, and then accelerations."
  (if (equal (third mine) '(0 0))
      (let ((line (funcall (find-symbol "LINHA" track))))
        (setf *dentro* (find-symbol "DENTRO" track))
        (walk-back line)
        (find (third rival) line :test-not #'equal))
      (first (stable-sort (copy-list *steps*) #'< :key (lambda (step) (cost mine rival step))))))

;; CLISP interprets what it loads. Compiled, the busiest functions run several times faster.
(mapc #'compile '(add quadrant progress step-back))
