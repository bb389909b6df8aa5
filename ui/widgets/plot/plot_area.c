#include "ui/widgets/plot/plot_area.h"

#include "ui/plot/geometry.h"
#include "ui/widgets/plot/picture.h"
#include "ui/widgets/plot/readout.h"
#include "ui/widgets/window/desktop.h"

#include <adwaita.h>
#include <math.h>

struct _SpnPlotArea {
    GtkWidget parent_instance;
    SpnFigure *figure;
    SpnFigure *painted; /* the same, or the one before it, to which the read-out still refers */
    SpnPicture picture;
    graphene_point_t pixel_offset; /* at the last snapshot */
    SpnEmphasis emphasis;
    SpnFrame frame;
    SpnReadout *readout;
    SpnFrame frame_at_press;
    bool panning, pointing;
};

G_DEFINE_FINAL_TYPE(SpnPlotArea, spn_plot_area, GTK_TYPE_WIDGET)

static SpnScreenPage page_of(SpnPlotArea *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    SpnScreenPage page = {.width = gtk_widget_get_width(widget),
                          .height = gtk_widget_get_height(widget),
                          .density = spn_widget_density(widget)};
    const SpnEmphasis *emphasis = &self->emphasis;
    const double factor = sqrt((double)page.width * page.height) / emphasis->usual_side;
    page.style = spn_style_scaled(spn_widget_style(widget),
                                  fmax(CLAMP(factor, emphasis->least, emphasis->most),
                                       emphasis->least * spn_widget_text_scale(widget)));
    page.style.line_width *= emphasis->line_factor;
    page.style.skips_sliding = true;
    return page;
}

/* From the widget's corner to the nearest pixel of the screen. At a scale such as 150% the two
 * differ, and a picture that began at the corner would be blurred. */
static graphene_point_t pixel_offset(GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t corner;
    if (!gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(0, 0), &corner))
        return GRAPHENE_POINT_INIT(0, 0);
    double left, top;
    gtk_native_get_surface_transform(native, &left, &top);
    const double pixel = 1 / spn_widget_density(widget);
    return GRAPHENE_POINT_INIT((float)-remainder(left + corner.x, pixel),
                               (float)-remainder(top + corner.y, pixel));
}

/* GTK takes no new snapshot of a widget that has only moved. */
static void on_layout(SpnPlotArea *self)
{
    const graphene_point_t offset = pixel_offset(GTK_WIDGET(self));
    if (!graphene_point_equal(&offset, &self->pixel_offset))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_map(GtkWidget *widget)
{
    g_signal_connect_object(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(on_layout),
                            widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void on_unmap(GtkWidget *widget)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(widget), on_layout, widget);
}

static void lay_over(const SpnPlotArea *self, GtkSnapshot *snapshot, const SpnMark *mark,
                     const SpnScreenPage *page)
{
    const SpnStyle *style = &page->style;
    const double pixel = 1 / page->density;
    SpnBox rule;
    if (!self->frame.has_axes ||
        !spn_frame_rule(&self->frame, mark->kind, spn_mark_datum(mark, 0), &rule))
        return;
    const SpnColour ink = spn_style_ink(style, mark->pen.ink);
    const double width = mark->pen.width * style->line_width;
    const double opacity = (1 - mark->pen.fade) * (style->high_contrast ? 2 : 1);
    gtk_snapshot_append_color(
        snapshot,
        &(GdkRGBA){(float)ink.red, (float)ink.green, (float)ink.blue, (float)fmin(opacity, 1)},
        &GRAPHENE_RECT_INIT((float)(pixel * round((rule.left - width / 2) / pixel)),
                            (float)rule.top, (float)(pixel * round(width / pixel)),
                            (float)spn_box_height(rule)));
}

static void spn_plot_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SpnPlotArea *self = SPN_PLOT_AREA(widget);
    const SpnScreenPage page = page_of(self);
    if (!self->figure || page.width <= 0 || page.height <= 0)
        return;
    if (self->figure != self->painted || !spn_screen_shows_page(self->picture.screen, &page)) {
        spn_picture_update(&self->picture, self->figure, &page);
        self->frame = *spn_screen_frame(self->picture.screen);
        if (self->painted != self->figure)
            spn_figure_free(self->painted);
        self->painted = self->figure;
        spn_readout_follow(self->readout, self->painted, spn_screen_layout(self->picture.screen));
    }
    gtk_snapshot_save(snapshot);
    self->pixel_offset = pixel_offset(widget);
    gtk_snapshot_translate(snapshot, &self->pixel_offset);
    spn_picture_snapshot(&self->picture, snapshot);
    for (guint i = 0; i < self->figure->marks->len; i++)
        if (((const SpnMark *)self->figure->marks->pdata[i])->sliding)
            lay_over(self, snapshot, self->figure->marks->pdata[i], &page);
    gtk_snapshot_restore(snapshot);
    spn_readout_snapshot(self->readout, snapshot, &page.style);
}

static void spn_plot_area_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width,
                                        G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    spn_readout_size_allocate(SPN_PLOT_AREA(widget)->readout);
}

void spn_plot_area_hide_readout(SpnPlotArea *area)
{
    spn_readout_hide(area->readout);
}

void spn_plot_area_set_sketching(SpnPlotArea *area, bool sketching)
{
    if (sketching == (gtk_widget_get_cursor(GTK_WIDGET(area)) != NULL))
        return;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(area), sketching ? "crosshair" : NULL);
    spn_readout_ignore_pointer(area->readout, sketching);
}

void spn_plot_area_set_term(SpnPlotArea *area, const char *term)
{
    spn_readout_set_term(area->readout, term);
}

/* The part of a scale that is drawn at positions p, moved to centre + factor (p - centre) - shift.
 */
static SpnScale stretched(const SpnScale *scale, double centre, double factor, double shift)
{
    SpnScale result = *scale;
    result.min = spn_scale_to_value(scale, centre + factor * (scale->start - centre) - shift);
    result.max = spn_scale_to_value(scale, centre + factor * (scale->end - centre) - shift);
    return result;
}

static bool is_drawable(const SpnScale *scale)
{
    const double size = fmax(fabs(scale->min), fabs(scale->max));
    return size < 1e7 && scale->max - scale->min > 1e-6 * fmax(size, 1e-3) &&
           (!scale->log || scale->min > 1e-12);
}

static void ask_for_range(SpnPlotArea *self, SpnScale x, SpnScale y)
{
    if (!self->frame.has_axes || !is_drawable(&x) || !is_drawable(&y))
        return;
    SpnFrame wanted = {.has_axes = true, .x = x, .y = y};
    g_signal_emit_by_name(self, "ranged", &wanted);
}

static void zoom_about(SpnPlotArea *self, double x, double y, double factor)
{
    ask_for_range(self, stretched(&self->frame.x, x, factor, 0),
                  stretched(&self->frame.y, y, factor, 0));
}

void spn_plot_area_zoom(SpnPlotArea *area, double factor)
{
    const SpnFrame *frame = &area->frame;
    zoom_about(area, (frame->x.start + frame->x.end) / 2, (frame->y.start + frame->y.end) / 2,
               factor);
}

void spn_plot_area_pan(SpnPlotArea *area, double right, double up)
{
    const SpnScale *x = &area->frame.x, *y = &area->frame.y;
    ask_for_range(area, stretched(x, 0, 1, right * (x->start - x->end)),
                  stretched(y, 0, 1, up * (y->start - y->end)));
}

static gboolean on_scroll(SpnPlotArea *self, G_GNUC_UNUSED double dx, double dy,
                          GtkEventControllerScroll *scroll)
{
    const double pixels_per_notch = 30, factor_per_notch = 1.2;
    const SpnPoint pointer = spn_readout_pointer(self->readout);
    if (!spn_frame_contains(&self->frame, pointer.x, pointer.y))
        return false;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
        dy /= pixels_per_notch;
    zoom_about(self, pointer.x, pointer.y, pow(factor_per_notch, dy));
    return true;
}

static double value_within(const SpnScale *scale, double position)
{
    const double value = spn_scale_to_value(scale, position);
    return CLAMP(value, scale->min, scale->max);
}

static void on_drag_update(SpnPlotArea *self, double dx, double dy, GtkGestureDrag *drag)
{
    const SpnFrame *frame = &self->frame_at_press;
    double x, y;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    if (!spn_frame_contains(frame, x, y))
        return;
    if (self->panning)
        ask_for_range(self, stretched(&frame->x, 0, 1, dx), stretched(&frame->y, 0, 1, dy));
    else
        g_signal_emit_by_name(self, "pointed", value_within(&frame->x, x + dx),
                              value_within(&frame->y, y + dy));
}

static void on_drag_begin(SpnPlotArea *self, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                          GtkGestureDrag *drag)
{
    const GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    self->panning = button != GDK_BUTTON_PRIMARY || (keys & GDK_SHIFT_MASK);
    self->frame_at_press = self->frame;
    if (gtk_widget_get_focus_on_click(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointing = !self->panning;
    if (self->pointing) {
        g_signal_emit_by_name(self, "held", true);
        on_drag_update(self, 0, 0, drag);
    }
}

static void on_drag_end(SpnPlotArea *self)
{
    if (!self->pointing)
        return;
    self->pointing = false;
    g_signal_emit_by_name(self, "held", false);
}

static void on_pressed(SpnPlotArea *self, int presses)
{
    if (presses == 2)
        g_signal_emit_by_name(self, "ranged", NULL);
}

static void add_controllers(SpnPlotArea *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(widget, scroll);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

static void spn_plot_area_init(SpnPlotArea *self)
{
    spn_picture_init(&self->picture);
    self->emphasis = (SpnEmphasis){.usual_side = 1, .least = 1, .most = 1, .line_factor = 1};
    self->readout = spn_readout_new(GTK_WIDGET(self));
    add_controllers(self);
    g_signal_connect(self, "map", G_CALLBACK(on_map), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(on_unmap), NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_settings_get_default(), "notify::gtk-xft-dpi",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

static void spn_plot_area_dispose(GObject *object)
{
    SpnPlotArea *self = SPN_PLOT_AREA(object);
    g_clear_pointer(&self->readout, spn_readout_free);
    G_OBJECT_CLASS(spn_plot_area_parent_class)->dispose(object);
}

static void spn_plot_area_finalize(GObject *object)
{
    SpnPlotArea *self = SPN_PLOT_AREA(object);
    if (self->painted != self->figure)
        spn_figure_free(self->painted);
    spn_figure_free(self->figure);
    spn_picture_clear(&self->picture);
    G_OBJECT_CLASS(spn_plot_area_parent_class)->finalize(object);
}

static void spn_plot_area_class_init(SpnPlotAreaClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = spn_plot_area_dispose;
    G_OBJECT_CLASS(class)->finalize = spn_plot_area_finalize;
    widget_class->snapshot = spn_plot_area_snapshot;
    widget_class->size_allocate = spn_plot_area_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "plot");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("pointed", SPN_TYPE_PLOT_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
    g_signal_new("held", SPN_TYPE_PLOT_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_BOOLEAN);
    g_signal_new("ranged", SPN_TYPE_PLOT_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_POINTER);
}

void spn_plot_area_set_figure(SpnPlotArea *area, SpnFigure *figure)
{
    if (area->figure != area->painted)
        spn_figure_free(area->figure);
    area->figure = figure;
    const SpnFrame *held = &area->frame_at_press;
    if (area->pointing && held->has_axes) {
        figure->x.min = held->x.min;
        figure->x.max = held->x.max;
        figure->y.min = held->y.min;
        figure->y.max = held->y.max;
        if (held->legend_outside || figure->legend_place == SPN_LEGEND_ANYWHERE)
            figure->legend_place = held->legend_outside ? SPN_LEGEND_OUTSIDE : SPN_LEGEND_INSIDE;
    }
    gtk_widget_queue_draw(GTK_WIDGET(area));
}

bool spn_plot_area_slide(SpnPlotArea *area, double x)
{
    for (guint i = 0; area->figure && i < area->figure->marks->len; i++) {
        const SpnMark *mark = area->figure->marks->pdata[i];
        if (mark->sliding) {
            g_array_index(mark->data, SpnDatum, 0).x = x;
            gtk_widget_queue_draw(GTK_WIDGET(area));
            return true;
        }
    }
    return false;
}

const SpnFigure *spn_plot_area_figure(SpnPlotArea *area)
{
    return area->figure;
}

const SpnFrame *spn_plot_area_frame(SpnPlotArea *area)
{
    return &area->frame;
}

void spn_plot_area_set_emphasis(SpnPlotArea *area, const SpnEmphasis *emphasis)
{
    area->emphasis = *emphasis;
    gtk_widget_queue_draw(GTK_WIDGET(area));
}
