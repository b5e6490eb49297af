;; A round track, from 8 to 11 cells from the origin.
(defpackage :pista-redonda (:export :dentro :linha :limite))
(in-package :pista-redonda)

(defun dentro (pos) (<= 64 (reduce #'+ (mapcar #'* pos pos)) 121))
(defun linha () '((8 0) (9 0) (10 0) (11 0)))
(defun limite () 70)
