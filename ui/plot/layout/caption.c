#include "ui/plot/layout/caption.h"

SpnCaption *spn_caption_add(GArray *captions, SpnText *text, double left, double top, SpnInk ink)
{
    SpnCaption caption = {
        .text = text, .box = {left, top, left + text->width, top + text->height}, .ink = ink};
    g_array_append_val(captions, caption);
    return &g_array_index(captions, SpnCaption, captions->len - 1);
}

SpnBox spn_caption_extent(const SpnCaption *caption)
{
    const SpnBox target =
        caption->has_leader ? spn_box_between(caption->target, caption->target) : SPN_NO_BOX;
    return spn_box_grown(spn_box_union(caption->box, target), caption->text->size / 2);
}

void spn_captions_draw(const SpnCanvas *canvas, const GArray *captions)
{
    for (guint i = 0; i < captions->len; i++) {
        const SpnCaption *caption = &g_array_index(captions, SpnCaption, i);
        if (!spn_canvas_sees(canvas, spn_caption_extent(caption)))
            continue;
        SpnBox box = caption->box;
        /* Thin letters need more contrast than a line of the same ink. */
        spn_canvas_set_colour(canvas,
                              spn_colour_mix(spn_style_ink(canvas->style, caption->ink),
                                             canvas->style->inks[SPN_INK_TEXT], 0.2),
                              1);
        spn_text_draw(canvas, caption->text, box, caption->turned);
        if (caption->has_leader) {
            double inset = MIN(caption->text->size, spn_box_width(box)) / 2;
            SpnPoint leader[] = {
                caption->target,
                {CLAMP(caption->target.x, box.left + inset, box.right - inset), box.bottom}};
            spn_canvas_stroke(canvas, leader, 2, &(SpnPen){.ink = caption->ink, .width = 0.5});
        }
    }
}
