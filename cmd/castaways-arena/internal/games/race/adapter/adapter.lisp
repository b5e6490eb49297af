;;; Runs a race player, or lists a track, that is written as a Lisp package.
;;;
;;;     clisp adapter.lisp player|track|dryrun
;;;     sbcl --script adapter.lisp player|track|dryrun
;;;
;;; The source, in UTF-8, is on file descriptor 5. JSON lines come in on 3 and go out on 4.

(defpackage :castaways-adapter (:use :common-lisp))
(in-package :castaways-adapter)

;;; What CLISP and SBCL do differently

(defun arguments ()
  #+clisp ext:*args*
  #+sbcl (last sb-ext:*posix-argv*))

(defun working-folder ()
  #+clisp (or (ignore-errors (ext:cd)) #p"")
  #+sbcl *default-pathname-defaults*)

(defun open-descriptor (descriptor direction)
  #+clisp (ext:make-stream descriptor :direction direction :buffered t
                                      :external-format (ext:make-encoding :charset "UTF-8" :line-terminator :unix))
  #+sbcl (sb-sys:make-fd-stream descriptor direction t :external-format :utf-8))

(defun seeded-random-state (seed)
  #+clisp (read-from-string (format nil "#S(RANDOM-STATE #*~64,'0B)"
                                    (ldb (byte 64 0) (* (1+ seed) #x9E3779B97F4A7C15))))
  #+sbcl (sb-ext:seed-random-state seed))

;;; JSON

(defvar *questions*)
(defvar *answers*)

;; With these few changes the Lisp reader reads the referee's JSON: an array
;; becomes a list, and an object a list of keys and values by turns.
(defvar *json-readtable*
  (let ((table (copy-readtable nil)))
    (flet ((brackets (open close)
             (set-macro-character open (lambda (in char) (declare (ignore char)) (read-delimited-list close in t))
                                  nil table)
             (set-syntax-from-char close #\) table)))
      (brackets #\[ #\])
      (brackets #\{ #\}))
    (set-syntax-from-char #\, #\Space table)
    (set-syntax-from-char #\: #\Space table)
    table))

(defun receive ()
  (with-standard-io-syntax
    (let ((*readtable* *json-readtable*))
      (read-from-string (read-line *questions* nil "{}")))))

(defun field (object key)
  (loop for (name value) on object by #'cddr
        when (string= name key) return value))

(defun json (value)
  "Returns the JSON of an integer, a string or a list of those."
  (etypecase value
    (integer (format nil "~D" value))
    (list (format nil "[~{~A~^,~}]" (mapcar #'json value)))
    (string (with-standard-io-syntax
              (write-to-string (substitute-if-not #\Space #'graphic-char-p value) :readably nil)))))

(defun send (&rest keys-and-values)
  (finish-output *standard-output*)
  (format *answers* "{~{~A:~A~^,~}}~%" (mapcar #'json keys-and-values))
  (finish-output *answers*))

;;; Loading and calling the user's code

(defun brief (control &rest values)
  (let ((*print-length* 12) (*print-level* 4) (*print-circle* nil) (*print-pretty* nil) (*print-readably* nil))
    (apply #'format nil control values)))

(defun fault (control &rest values)
  (throw 'fault (string-trim '(#\Space #\Newline) (apply #'brief control values))))

(defun reporting-faults (action &rest keys-and-values)
  "Calls ACTION, and if that meets a fault sends the reason with the given fields."
  ;; CLISP signals nothing when its stack overflows: it only unwinds.
  (let ((reason "the program ran out of stack or quit: is there a recursion with no end?"))
    (unwind-protect (setf reason (catch 'fault (funcall action) nil))
      (when reason
        (apply #'send "error" reason keys-and-values)))))

(defun read-source ()
  (let ((in (open-descriptor 5 :input)))
    (remove #\Return (format nil "~{~A~%~}" (loop for line = (read-line in nil) while line collect line)))))

(defun line-of-next-form (source start)
  (loop with comment = nil
        for i from start below (length source)
        for char = (char source i)
        do (setf comment (and (char/= char #\Newline) (or comment (char= char #\;))))
        while (or comment (char<= char #\Space))
        finally (return (1+ (count #\Newline source :end i)))))

(defun load-source ()
  (let ((source (read-source))
        (start 0)
        ;; A player of several files starts in its own folder, and may look for the others beside itself.
        (*load-truename* (merge-pathnames "player.lisp" (working-folder)))
        (*load-pathname* (merge-pathnames "player.lisp" (working-folder)))
        (*package* *package*)
        (*readtable* (copy-readtable nil)))
    (handler-case
        (loop (multiple-value-bind (form end) (read-from-string source nil source :start start)
                (when (eq form source) (return))
                (handler-bind ((style-warning #'muffle-warning)) (eval form))
                (setf start end))
              ;; In CLISP a package uses COMMON-LISP unless it says otherwise.
              #+sbcl (unless (package-use-list *package*) (use-package :common-lisp)))
      (end-of-file ()
        (fault "line ~D: the form that starts here is never closed" (line-of-next-form source start)))
      (serious-condition (condition)
        (fault "line ~D: ~A" (line-of-next-form source start) condition)))))

(defun users-function (name)
  "Finds a function in whichever package the source defined it, by preference one that exports it."
  (let ((defined (remove-if-not #'fboundp (find-all-symbols name))))
    (or (find :external defined :key (lambda (symbol) (nth-value 1 (find-symbol name (symbol-package symbol)))))
        (first defined)
        (fault "the file defines no function ~(~A~)" name))))

(defun call (function &rest arguments)
  (handler-case (apply function arguments)
    (serious-condition (condition)
      (fault "(~(~A~)~{ ~A~}) signalled an error: ~A" (symbol-name function) arguments condition))))

(defun pair-p (value)
  (typep value '(cons integer (cons integer null))))

;;; Players

(defun track-package (briefing)
  "Returns the package that players are given, whatever the track was written in."
  (let ((package (make-package "CASTAWAYS-TRACK" :use '()))
        (road (make-hash-table :test #'equal)))
    (dolist (cell (field briefing "road"))
      (setf (gethash cell road) t))
    (flet ((define (name function)
             (setf (symbol-function (intern name package)) function)
             (export (intern name package) package)))
      (define "DENTRO" (lambda (cell) (values (gethash cell road))))
      (define "LINHA" (lambda () (copy-tree (field briefing "line"))))
      (define "LIMITE" (lambda () (field briefing "limit"))))
    package))

(defun car-state (view whose)
  (loop for key in '("quadrants" "damage" "position" "velocity")
        collect (field (field view whose) key)))

(defun answer (pos-acel track message)
  (let* ((view (field message "view"))
         (move (call pos-acel track (car-state view "you") (car-state view "rival"))))
    (unless (pair-p move)
      (fault "pos-acel returned ~S, but must return a list of two integers, such as (1 -1)" move))
    (send "turn" (field message "turn") "move" move)))

(defun player ()
  (let* ((*questions* (open-descriptor 3 :input))
         (start (receive))
         (track (track-package (field start "briefing")))
         (*random-state* (seeded-random-state (field start "seed")))
         (pos-acel nil))
    (reporting-faults (lambda ()
                        (load-source)
                        (setf pos-acel (users-function "POS-ACEL"))
                        (send "turn" 0))
                      "turn" 0)
    (loop for message = (receive)
          while (equal (field message "type") "turn")
          do (reporting-faults (lambda () (answer pos-acel track message))
                               "turn" (field message "turn")))))

;;; Tracks

(defun ring (radius)
  (loop for x from (- radius) to radius
        nconc (loop for y from (- radius) to radius by (if (= (abs x) radius) 1 (* 2 radius))
                    collect (list x y))))

(defun list-track ()
  "Sends the road in square rings round the origin, until it is stopped."
  (load-source)
  (let ((limit (call (users-function "LIMITE")))
        (line (call (users-function "LINHA")))
        (dentro (users-function "DENTRO")))
    (unless (integerp limit)
      (fault "limite returned ~S, but must return an integer" limit))
    (unless (ignore-errors (and (list-length line) (every #'pair-p line)))
      (fault "linha returned ~S, but must return a list of (X Y)" line))
    (send "limit" limit "line" line)
    (loop for radius from 0
          do (send "road" (remove-if-not (lambda (cell) (call dentro (copy-list cell))) (ring radius))))))

;; Interpreted, these would take a minute over a large track.
#+clisp (mapc #'compile '(call ring json))

(destructuring-bind (role) (arguments)
  (unless (string= role "dryrun")
    (let ((*package* (find-package :common-lisp-user))
          (*answers* (open-descriptor 4 :output)))
      (if (string= role "player")
          (player)
          (reporting-faults (lambda () (list-track)))))))
