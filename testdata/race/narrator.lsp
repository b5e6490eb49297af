;; Starts on the line's last free cell, never moves, and prints every call.
;; A posição é escolhida só uma vez: the accents are for the encodings' sake.
(defpackage :123456narrador (:export :pos-acel))
(in-package :123456narrador)

(defun posição (pista taken)
  (let ((line (funcall (intern "LINHA" pista))))
    (format t "limite ~A linha ~A dentro ~A ~A~
               ~%" (funcall (intern "LIMITE" pista)) line
            (funcall (intern "DENTRO" pista) (first line)) (funcall (intern "DENTRO" pista) '(0 0)))
    (find taken (nreverse line) :test-not #'equal)))

(defun pos-acel (pista s-meu s-adv)
  (format t "~A ~A~%" s-meu s-adv)
  (if (equal s-meu '(0 0 (0 0) (0 0)))
      (posição pista (third s-adv))
      '(0 0)))
