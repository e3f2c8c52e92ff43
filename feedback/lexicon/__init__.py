"""What is known about a language's words: frequency, lemma, forms and look-alikes."""
