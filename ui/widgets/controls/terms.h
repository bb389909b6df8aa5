/* The entries of the glossary that explain the settings and their choices. */
#pragma once

#include "core/base/parameter.h"

/* Each is the label itself, unless the glossary knows the thing by another name. */
const char *spn_setting_term(const SpnParameter *parameter);
const char *spn_choice_term(const SpnParameter *parameter, const SpnChoice *choice);

/* The label, spelt out where a legend makes do with an abbreviation. */
const char *spn_choice_words(const SpnParameter *parameter, const SpnChoice *choice);
